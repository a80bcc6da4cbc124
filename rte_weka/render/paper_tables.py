"""The English paper's Tables 2 to 6, with our figures beside its own."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rte_weka.evaluation.results import Published, Result
from rte_weka.papers.english import published
from rte_weka.render.results import accuracy_cells, dataset_title
from rte_weka.render.table import Table, Value, signed, span
from rte_weka.support.names import CHALLENGES

_TITLES = {
    2: "Table 2: 67% split of each development set",
    3: "Table 3: trained on development, tested on test",
    4: "Table 4: with the task label as a feature",
    5: "Table 5: RTE-1, trained and tested per task",
    6: "Table 6: accuracy beside other systems",
}
_EARLIER = "Earlier: Pazienza et al.'s SVM beside smo, and Bos and Markert's tree beside j48."


def _row(result: Result) -> dict[str, Value]:
    cell, paper = result.cell, result.cell.paper or Published("")
    return {
        "Task" if cell.task else "Data": cell.task or dataset_title(cell.dataset),
        "Classifier": cell.classifier.name,
        **accuracy_cells(result.score),
        "Paper": paper.accuracy,
        "Gap": signed(result.gap) or "",
        "Precision": result.precision,
        "Paper P": paper.precision or "",
        "Recall": result.recall,
        "Paper R": paper.recall or "",
        "Earlier": published.TABLE_5_EARLIER.get((cell.task or "", cell.classifier.name), ""),
    }


def _other_systems(results: Sequence[Result]) -> list[list[Value]]:
    cell = results[0].cell
    others: list[list[Value]] = [
        [s.system, s.features, *(s.accuracies.get(c, "") for c in CHALLENGES)]
        for s in published.TABLE_6
    ]
    ours = [f"Ours, {cell.classifier.name}", str(len(cell.trial.data.features))]
    return [
        *others,
        ["The paper", "8", *(r.cell.paper.accuracy if r.cell.paper else "" for r in results)],
        [*ours, *(result.accuracy for result in results)],
        ["Our 95% interval", "", *(span(result.score.interval) for result in results)],
        ["Our gap to the paper", "", *(signed(result.gap) for result in results)],
        ["Our precision", "", *(result.precision for result in results)],
        ["Our recall", "", *(result.recall for result in results)],
    ]


def _table(number: int, results: Sequence[Result], caveats: Sequence[str]) -> Table:
    title, features = _TITLES[number], results[0].cell.features
    title += "" if features == "paper" else f" (our {features} features, not the paper's)"
    if number == 6:
        columns = ["System", "Features", *map(dataset_title, CHALLENGES)]
        return Table(title, columns, _other_systems(results))
    one_class = [
        f"{r.cell.classifier.name} on {r.cell.task or dataset_title(r.cell.dataset)} "
        f"{r.score.warning}."
        for r in results
        if r.score.warning
    ]
    return Table.of(
        title, list(map(_row, results)), [*caveats, *[_EARLIER] * (number == 5), *one_class]
    )


def paper_tables(results: Sequence[Result], caveats: Mapping[int, Sequence[str]]) -> list[Table]:
    groups = groupby(results, lambda result: result.cell.table or 0)
    return [_table(number, list(group), caveats.get(number, ())) for number, group in groups]
