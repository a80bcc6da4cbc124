"""What `eval` shows for a user's own trials."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rte_weka.evaluation.differences import Difference
from rte_weka.evaluation.grid import Results
from rte_weka.evaluation.scores import Score
from rte_weka.papers.english.published import TABLE_6
from rte_weka.render.table import Table, Value, signed, span, yes_no
from rte_weka.support.names import CHALLENGES

_MOST_DETAILED = 4


def dataset_title(dataset: str) -> str:
    return f"RTE-{dataset[-1]}" if dataset in CHALLENGES else dataset


def with_additions(
    records: Sequence[dict[str, Any]], additions: Sequence[Mapping[str, Any]]
) -> list[dict[str, Any]]:
    """Each JSON row, with those of its further keys that have a value."""
    both = zip(records, additions, strict=True)
    return [record | {key: value for key, value in more.items() if value} for record, more in both]


def results_json(results: Results, additions: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    rows = with_additions(results.records(), additions)
    document: dict[str, Any] = {"signature": results.signature, "results": rows}
    if any(result.cell.table == 6 for result in results):
        document["other_systems"] = [system._asdict() for system in TABLE_6]
    if not results[0].cell.table:
        document["differences"] = [difference.record() for difference in results.differences]
    return document


def accuracy_cells(score: Score) -> dict[str, Value]:
    return {
        "Correct": f"{score.correct:.10g}/{score.n:.10g}",
        "Accuracy": score.accuracy,
        "95% interval": span(score.interval),
    }


def score_cells(score: Score, positive: str | None) -> dict[str, Value]:
    of_positive = {"Precision": score.precision(positive), "Recall": score.recall(positive)}
    overall = {"Macro-F1": score.macro_f1, "MCC": score.mcc}
    return accuracy_cells(score) | (of_positive if positive else {}) | overall


def class_table(title: str, score: Score) -> Table:
    """Each class's scores, beside its row of the confusion matrix."""
    rows = [
        {"Class": label, "Pairs": row["n"], "Precision": row["precision"]}
        | {"Recall": row["recall"], "F1": row["f1"]}
        | {
            f"As {other}": f"{count:.10g}"
            for other, count in zip(score.classes, counts, strict=True)
        }
        for (label, row), counts in zip(score.by_class().items(), score.confusion, strict=True)
    ]
    return Table.of(title, rows)


def p_value(p: float | None) -> str | None:
    return None if p is None else f"{p:.4f}" if p >= 0.0001 else "<0.0001"


def difference_tables(differences: Iterable[Difference]) -> list[Table]:
    families: dict[tuple[str, str], list[list[Value]]] = {}
    for d in differences:
        tested = [p_value(d.p), p_value(d.p_holm), yes_no(d.significant)]
        families.setdefault((d.dataset, d.test), []).append(
            [d.system, d.other, signed(d.points), *tested]
        )
    return [
        Table(
            f"{dataset_title(dataset)}: is the difference real? ({test}, with Holm's correction)",
            ["System", "Against", "Points", "p", "Corrected p", "Real at 5%"],
            rows,
        )
        for (dataset, test), rows in families.items()
    ]


def results_tables(results: Results) -> list[Table]:
    trial, trainings = (
        results[0].cell.trial,
        dict.fromkeys(r.cell.trial.train.name for r in results),
    )
    rows = [
        {
            "Trained on": result.cell.trial.train.name if len(trainings) > 1 else "",
            "Data": dataset_title(result.cell.dataset),
            "Features": result.cell.features or "",
            "Classifier": result.cell.classifier.name,
        }
        | score_cells(result.score, result.cell.trial.scheme.positive)
        | {"Best": "*" if results.differences and results.is_best(result) else ""}
        for result in results
    ]
    notes = [f"{results.title_of(r)} {r.score.warning}." for r in results if r.score.warning]
    if trial.scheme.positive is None:
        notes.append(
            "No class is known to mean entailment. If one does, name it with --true-label."
        )
    by_class = [
        class_table(f"{results.title_of(result)}, by class", result.score)
        for result in results
        if len(results) <= _MOST_DETAILED
    ]
    title = f"Trained on {' or '.join(trainings)}: {trial.protocol}"
    return [Table.of(title, rows, notes), *difference_tables(results.differences), *by_class]
