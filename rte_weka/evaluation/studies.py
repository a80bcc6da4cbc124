"""What each feature is worth to a result, and what more training data would be."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from statistics import fmean
from typing import Any

from rte_weka.classifiers.folds import Fold, percentage_split
from rte_weka.data.frames import data_frame
from rte_weka.evaluation.differences import corrected, difference
from rte_weka.evaluation.results import Cell, Result, attempt_cells, run_cells
from rte_weka.support.errors import InputError

CURVE_PERCENTAGES = (5, 10, 20, 40, 60, 80)
CURVE_SEEDS = 5
MAX_ABLATED = 200


@dataclass(frozen=True)
class Dropped:
    feature: str
    accuracy: float
    """Without the feature."""
    change: float
    p_holm: float | None
    alone: float
    """The accuracy with no other feature."""


@dataclass(frozen=True)
class Step:
    percent: int
    rows: int
    """Trained on, in each fold."""
    accuracy: float
    lowest: float
    highest: float


class Study(list[Any]):
    def __init__(self, title: str, rows: Iterable[Any] = ()) -> None:
        super().__init__(rows)
        self.title = title

    def to_frame(self) -> Any:
        return data_frame(list(map(asdict, self)))


def with_features(cell: Cell, names: list[str]) -> Cell:
    return replace(cell, trial=cell.trial.select(names))


def ablation(result: Result, title: str = "") -> Study:
    """For each feature of a result: the accuracy without it, and with it alone."""
    cell, names = result.cell, result.cell.trial.data.feature_names
    if not 2 <= len(names) <= MAX_ABLATED:
        raise InputError(
            f"Ablation takes 2 to {MAX_ABLATED} features, and there are {len(names):,}."
        )
    dropped = run_cells(
        [with_features(cell, [n for n in names if n != name]) for name in names], "Dropping"
    )
    alone = run_cells([with_features(cell, [name]) for name in names], "Each alone")
    tested = corrected(
        [
            difference((name, "all"), [run], [result])
            for name, run in zip(names, dropped, strict=True)
        ]
    )
    rows = (
        Dropped(
            test.system, run.accuracy, run.accuracy - result.accuracy, test.p_holm, one.accuracy
        )
        for test, run, one in zip(tested, dropped, alone, strict=True)
    )
    return Study(title or cell.key, rows)


def on_a_share(cell: Cell, percent: int, seed: int) -> Cell:
    """Trained on a random part of each fold's training rows, and tested on the same rows."""
    data = cell.trial.data
    folds = [
        Fold(fold.train[percentage_split(data.take(fold.train), percent, seed).train], fold.test)
        for fold in cell.trial.folds
    ]
    return replace(cell, trial=replace(cell.trial, folds=folds))


def learning_curve(result: Result, title: str = "") -> Study:
    """A result's accuracy as its training data grows, over several random draws of each size."""
    cell, size = result.cell, min(len(fold.train) for fold in result.cell.trial.folds)
    steps = Study(title or cell.key)
    for percent in (p for p in CURVE_PERCENTAGES if size * p >= 100 * len(cell.trial.data.classes)):
        draws = [on_a_share(cell, percent, seed + 1) for seed in range(CURVE_SEEDS)]
        # A small draw may hold one class only, which some classifiers refuse.
        if found := [
            r.accuracy for r in attempt_cells(draws, f"{percent}%") if isinstance(r, Result)
        ]:
            rows = len(draws[0].trial.folds[0].train)
            steps.append(Step(percent, rows, fmean(found), min(found), max(found)))
    steps.append(Step(100, len(cell.trial.folds[0].train), *[result.accuracy] * 3))
    return steps
