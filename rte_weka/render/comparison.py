"""What `compare` shows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, astuple
from typing import Any

from rte_weka.evaluation.comparison import Comparison
from rte_weka.render.results import dataset_title, difference_tables, with_additions
from rte_weka.render.table import Table, span


def comparison_json(
    comparisons: Sequence[Comparison], additions: Sequence[Mapping[str, Any]], signature: str
) -> dict[str, Any]:
    records = [entry.record() for each in comparisons for entry in each.entries]
    return {
        "signature": signature,
        "results": with_additions(records, additions),
        "twins": [
            {"dataset": each.entries[0].cell.dataset} | asdict(twins)
            for each in comparisons
            for twins in each.twins
        ],
        "differences": [d.record() for each in comparisons for d in each.differences],
        "notes": list(dict.fromkeys(note for each in comparisons for note in each.notes)),
    }


def _tables(comparison: Comparison, disagreements: bool) -> Iterator[Table]:
    cell, repeats = comparison.entries[0].cell, max(len(e.runs) for e in comparison.entries)
    data = dataset_title(cell.dataset)
    agreement = {name: t.agreement for t in comparison.twins for name in (t.weka, t.scikit_learn)}
    measures = {"Precision": "precision", "Recall": "recall", "F1": "f1", "Macro-F1": "macro_f1"}
    rows = [
        {"System": entry.name, "Library": row["library"], "Accuracy": row["accuracy"]}
        | {"95% interval": span(row["interval"])}
        | {title: row[key] for title, key in measures.items()}
        | {
            "MCC": row["mcc"],
            "Seconds": row["seconds"],
            "Twins agree": agreement.get(entry.name, ""),
        }
        | {f"Mean of {repeats} seeds": row["mean_accuracy"] if repeats > 1 else ""}
        for entry in comparison.entries
        for row in [entry.record()]
    ]
    title = ", ".join(filter(None, [data, cell.features and f"{cell.features} features"]))
    yield Table.of(f"{title}: {cell.trial.protocol}", rows, comparison.notes)
    yield from difference_tables(comparison.differences)
    for twins in comparison.twins if disagreements else ():
        yield Table(
            f"{data}: where {twins.weka} and {twins.scikit_learn} disagree",
            ["Id", "Label", "Weka", "scikit-learn", "Text", "Hypothesis"],
            list(map(astuple, twins.disagreements)),
        )


def comparison_tables(
    comparisons: Sequence[Comparison], disagreements: bool = False
) -> list[Table]:
    return [table for each in comparisons for table in _tables(each, disagreements)]
