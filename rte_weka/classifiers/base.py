"""What every learner does: per-pair predictions on the row indices that it is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from rte_weka.data.dataset import Dataset, Floats, Indices
from rte_weka.evaluation.scores import Score, score
from rte_weka.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Fold:
    train: Indices
    test: Indices


def first_trains(train: Dataset, test: Dataset) -> Fold:
    """The fold of two tables once they are stacked."""
    rows = np.arange(len(train) + len(test))
    return Fold(rows[: len(train)], rows[len(train) :])


class Learner(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def library(self) -> str: ...

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        """Train on the fold's training rows, and weigh each class for each of its test rows."""


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Dataset
    rows: Indices
    distributions: Floats

    @property
    def gold(self) -> Indices:
        return self.table.labels[self.rows].astype(np.intp)

    @property
    def predicted(self) -> Indices:
        predicted: Indices = self.distributions.argmax(axis=1)
        return predicted

    @property
    def right(self) -> NDArray[np.bool_]:
        right: NDArray[np.bool_] = self.predicted == self.gold
        return right

    @cached_property
    def score(self) -> Score:
        weights = None if self.table.weights is None else self.table.weights[self.rows]
        return score(self.table.classes, self.gold, self.predicted, weights)


def require_two_classes(table: Dataset, what: str) -> None:
    present = np.unique(table.labels[table.labelled])
    if not len(present):
        raise InputError(f"{what} has no labelled rows. Training needs labels of two classes.")
    if len(present) == 1:
        raise InputError(
            f"{what} has only one class, {table.classes[int(present[0])]}. "
            "Training needs rows of at least two classes."
        )


def labelled_part(table: Dataset, fold: Fold) -> Fold:
    """Unlabelled rows take part in Weka's shuffle, but not in training or scoring."""
    labelled = table.labelled
    return Fold(fold.train[labelled[fold.train]], fold.test[labelled[fold.test]])


def predict_folds(learner: Learner, table: Dataset, folds: Sequence[Fold]) -> Predictions:
    parts = [part for fold in folds if len((part := labelled_part(table, fold)).test)]
    return Predictions(
        table,
        np.concatenate([part.test for part in parts]),
        np.concatenate([learner.distributions(table, part) for part in parts]),
    )
