"""What `compare` shows."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from importlib.metadata import version
from typing import Any

from rte_weka.evaluation.comparison import Comparison, Entry, fold_accuracies
from rte_weka.render.results import common_signature, dataset_title, row_json
from rte_weka.render.table import Table, Value, signed, span, yes_no


def comparison_signature(comparisons: Sequence[Comparison]) -> str:
    shared = common_signature([entry.cell for c in comparisons for entry in c.entries])
    return "|".join([shared, *(f"{name}:{version(name)}" for name in ("scikit-learn", "nltk"))])


def _entry_json(entry: Entry) -> dict[str, Any]:
    first = entry.runs[0] if entry.runs else None
    return row_json(entry.cell, first.score if first else None) | {
        "seconds": first.seconds if first else None,
        "repeats": len(entry.runs),
        "mean_accuracy": float(fold_accuracies(entry).mean()) if first else None,
        "problem": entry.problem,
    }


def comparison_json(comparisons: Sequence[Comparison]) -> dict[str, Any]:
    named = [({"dataset": c.entries[0].cell.dataset}, c) for c in comparisons]
    return {
        "signature": comparison_signature(comparisons),
        "results": [_entry_json(entry) for c in comparisons for entry in c.entries],
        "twins": [dataset | asdict(twins) for dataset, c in named for twins in c.twins],
        "differences": [
            dataset | asdict(difference) | {"test": c.test, "significant": difference.significant}
            for dataset, c in named
            for difference in c.differences
        ],
        "notes": list(dict.fromkeys(note for c in comparisons for note in c.notes)),
    }


def _probability(p: float | None) -> str | None:
    return None if p is None else f"{p:.4f}" if p >= 0.0001 else "<0.0001"


def _tables(comparison: Comparison, disagreements: bool) -> Iterator[Table]:
    cell = comparison.entries[0].cell
    data, repeats = (
        dataset_title(cell.dataset),
        max(len(entry.runs) for entry in comparison.entries),
    )
    agreement = {name: t.agreement for t in comparison.twins for name in (t.weka, t.scikit_learn)}
    rows: list[list[Value]] = [
        [
            entry.name,
            row["library"],
            row["accuracy"],
            span(row["interval"]),
            *(row[name] for name in ("precision", "recall", "f1", "seconds")),
            agreement.get(entry.name, ""),
            *([row["mean_accuracy"]] if repeats > 1 else []),
        ]
        for entry in comparison.entries
        for row in [_entry_json(entry)]
    ]
    columns = [
        "System",
        "Library",
        "Accuracy",
        "95% interval",
        "Precision",
        "Recall",
        "F1",
        "Seconds",
    ]
    columns += ["Twins agree", *([f"Mean of {repeats} seeds"] if repeats > 1 else [])]
    yield Table(f"{data}: {cell.trial.protocol}", columns, rows, comparison.notes)
    yield Table(
        f"{data}: is the difference real? ({comparison.test}, with Holm's correction)",
        ["System", "Against", "Points", "p", "Corrected p", "Real at 5%"],
        [
            [
                d.system,
                d.other,
                signed(d.points),
                _probability(d.p),
                _probability(d.p_holm),
                yes_no(d.significant),
            ]
            for d in comparison.differences
        ],
    )
    for twins in comparison.twins if disagreements else ():
        yield Table(
            f"{data}: where {twins.weka} and {twins.scikit_learn} disagree",
            ["Id", "Label", "Weka", "scikit-learn", "Text", "Hypothesis"],
            list(map(astuple, twins.disagreements)),
        )


def comparison_tables(
    comparisons: Sequence[Comparison], disagreements: bool = False
) -> list[Table]:
    return [grid for comparison in comparisons for grid in _tables(comparison, disagreements)]
