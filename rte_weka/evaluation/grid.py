"""Test sets, feature sets and classifiers as one grid of results."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from rte_weka.classifiers.base import Classifier
from rte_weka.classifiers.choice import classifier_for
from rte_weka.data.frames import data_frame
from rte_weka.evaluation.answers import Answers
from rte_weka.evaluation.differences import Difference, corrected, difference
from rte_weka.evaluation.results import Cell, Result, run_cells, shared_signature
from rte_weka.evaluation.scores import flat
from rte_weka.evaluation.scoring import Scores, distinct_names
from rte_weka.evaluation.trials import Trial
from rte_weka.features.recipe import default_classifier


class Results(list[Result]):
    """A list of results, with `to_frame()`, their shared `signature` and their `differences`."""

    @property
    def signature(self) -> str:
        return shared_signature([result.cell for result in self])

    @cached_property
    def rivals(self) -> list[list[Result]]:
        """Those that were tested on the same rows."""
        groups: dict[object, list[Result]] = {}
        for result in self:
            cell, tested = result.cell, result.predictions.gold.tobytes()
            key = cell.table, cell.task, cell.dataset, cell.trial.protocol, tested
            groups.setdefault(key, []).append(result)
        return list(groups.values())

    def is_best(self, result: Result) -> bool:
        rivals = next(group for group in self.rivals if result in group)
        return result.accuracy == max(rival.accuracy for rival in rivals)

    def name_of(self, result: Result) -> str:
        """By whatever tells the systems apart."""
        cells = [each.cell for each in self]
        parts = (
            [cell.trial.train.name for cell in cells],
            [cell.features or "" for cell in cells],
            [cell.classifier.name for cell in cells],
        )
        named = [part[self.index(result)] for part in parts if len(set(part)) > 1]
        return ", ".join(named) or result.cell.classifier.name

    def title_of(self, result: Result) -> str:
        return f"{self.name_of(result)} on {result.cell.dataset}"

    @cached_property
    def differences(self) -> list[Difference]:
        """Each system against the first on its test set, with Holm's correction there."""
        return [
            each
            for first, *others in self.rivals
            for each in corrected(
                [difference((self.name_of(r), self.name_of(first)), [r], [first]) for r in others]
            )
        ]

    def records(self) -> list[dict[str, Any]]:
        return [result.record() | {"best": self.is_best(result)} for result in self]

    def to_frame(self) -> Any:
        return data_frame(list(map(flat, self.records())))


def run_grid(trials: Sequence[Trial], classifiers: Sequence[Classifier]) -> Results:
    """Without classifiers, each trial gets that of its feature set."""
    default = cache(classifier_for)
    cells = [
        Cell(trial, classifier)
        for trial in trials
        for classifier in classifiers or [default(default_classifier(trial.train))]
    ]
    return Results(run_cells(cells))


def answers_by_title(result: Answers | Result | Sequence[Result] | Scores) -> dict[str, Answers]:
    if isinstance(result, Answers):
        return {"Predictions": result}
    if isinstance(result, Scores):
        return result.answers
    results = Results([result] if isinstance(result, Result) else result)
    titles = distinct_names(list(map(results.title_of, results)))
    return {title: each.answers for title, each in zip(titles, results, strict=True)}
