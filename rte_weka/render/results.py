"""What `eval` shows: the paper's tables, or one trial."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rte_weka.classifiers.weka import WekaLearner
from rte_weka.evaluation.scores import Score
from rte_weka.evaluation.trials import Cell, Result
from rte_weka.papers.english import published
from rte_weka.render.table import Table, Value, signed, span
from rte_weka.support.names import CHALLENGES

_TITLES = {
    2: "Table 2: 67% split of each development set",
    3: "Table 3: trained on development, tested on test",
    4: "Table 4: with the task label as a feature",
    5: "Table 5: RTE-1, trained and tested per task",
    6: "Table 6: accuracy beside other systems",
}
_NOTES = {
    2: (
        "Not directly comparable: the paper's figures fit the whole sets, not the third that a "
        "split tests."
    ),
    5: (
        "Not directly comparable: the paper's tasks average 5 to 11 points above its own Table 3 "
        "for these pairs."
    ),
}


def common_signature(cells: Sequence[Cell]) -> str:
    """What all the cells' signatures share. Each row's own is in the JSON."""
    first, *others = (cell.signature.split("|") for cell in cells)
    return "|".join(part for part in first if all(part in other for other in others))


def dataset_title(dataset: str) -> str:
    return f"RTE-{dataset[-1]}" if dataset in CHALLENGES else dataset


def row_json(cell: Cell, score: Score | None) -> dict[str, Any]:
    positive = cell.trial.positive
    row = {
        "table": cell.table,
        "dataset": cell.dataset,
        "task": cell.task,
        "classifier": cell.learner.name,
        "library": cell.learner.library,
        "n": score and score.n,
        "correct": score and score.correct,
        "accuracy": score and score.accuracy,
        "interval": score and score.interval,
        "precision": score and score.precision(positive),
        "recall": score and score.recall(positive),
        "f1": score and score.f1(positive),
        "paper": cell.paper.numbers() if cell.paper else None,
        "signature": cell.signature,
    }
    return row | ({"weka_args": arguments} if (arguments := cell.weka_args) else {})


def details_of(cell: Cell) -> str:
    assert isinstance(cell.learner, WekaLearner)
    return cell.learner.details(cell.trial.table, cell.trial.folds)


def results_json(results: Sequence[Result], details: bool = False) -> dict[str, Any]:
    document: dict[str, Any] = {
        "signature": common_signature([result.cell for result in results]),
        "results": [
            row_json(result.cell, result.score)
            | {"gap": result.gap}
            | ({"details": details_of(result.cell)} if details else {})
            for result in results
        ],
    }
    if any(result.cell.table == 6 for result in results):
        document["other_systems"] = [system._asdict() for system in published.TABLE_6]
    return document


def _row(result: Result) -> dict[str, Value]:
    cell, score = result.cell, result.score
    paper = cell.paper or published.Published("")
    row: dict[str, Value] = {
        "Task" if cell.task else "Data": cell.task or dataset_title(cell.dataset),
        "Classifier": cell.learner.name,
        "Correct": f"{score.correct:.10g}/{score.n:.10g}",
        "Accuracy": result.accuracy,
        "95% interval": span(score.interval),
        "Paper": paper.accuracy,
        "Gap": signed(result.gap) or "",
        "Precision": result.precision,
        "Paper P": paper.precision or "",
        "Recall": result.recall,
        "Paper R": paper.recall or "",
    }
    if cell.task:
        row["Earlier"] = published.TABLE_5_EARLIER[cell.task, cell.learner.name]
    return row


def _other_systems(results: Sequence[Result], ours: str) -> list[list[Value]]:
    features = len(results[0].cell.trial.table.features)
    others: list[list[Value]] = [
        [s.system, s.features, *(s.accuracies.get(c, "") for c in CHALLENGES)]
        for s in published.TABLE_6
    ]
    return [
        *others,
        ["The paper", "8", *(r.cell.paper.accuracy if r.cell.paper else "" for r in results)],
        [ours, str(features), *(result.accuracy for result in results)],
        ["Our 95% interval", "", *(span(result.score.interval) for result in results)],
        ["Our gap to the paper", "", *(signed(result.gap) for result in results)],
        ["Our precision", "", *(result.precision for result in results)],
        ["Our recall", "", *(result.recall for result in results)],
    ]


def _table(number: int | None, results: Sequence[Result]) -> Table:
    trial = results[0].cell.trial
    features = trial.train.provenance.get("features", "paper").rpartition("-")[0]
    title = _TITLES[number] if number else f"Trained on {trial.train.name}: {trial.protocol}"
    if number and features != "paper":
        title += f" (our {features} features, not the paper's)"
    if number == 6:
        rows = _other_systems(results, f"Ours, {results[0].cell.learner.name}")
        return Table(title, ["System", "Features", *map(dataset_title, CHALLENGES)], rows)
    named = [_row(result) for result in results]
    columns = [column for column in named[0] if any(row[column] != "" for row in named)]
    notes = [_NOTES[number]] if number in _NOTES else []
    if number == 5:
        notes.append(
            "Earlier: Pazienza et al.'s SVM beside smo, and Bos and Markert's tree beside j48."
        )
    if number == 3:
        gaps = [abs(result.gap) for result in results if result.gap is not None]
        notes.append(f"Mean distance from the paper: {sum(gaps) / len(gaps):.2f} points.")
    if trial.positive is None:
        notes.append("No class is known to mean entailment. Name one with --true-label.")
    return Table(title, columns, [[row[column] for column in columns] for row in named], notes)


def results_tables(results: Sequence[Result]) -> list[Table]:
    groups = groupby(results, lambda result: result.cell.table)
    return [_table(number, list(group)) for number, group in groups]
