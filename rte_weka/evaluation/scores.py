"""Scores and intervals, computed once from per-pair predictions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from rte_weka.data.dataset import Floats, Indices

_Z = NormalDist().inv_cdf(0.975)


def percent(part: float, whole: float) -> float | None:
    return float(100 * part / whole) if whole else None


def wilson_interval(correct: float, n: float) -> tuple[float, float] | None:
    """The 95% interval of an accuracy, in percent."""
    if not n:
        return None
    centre = (correct + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * math.sqrt(max(correct * (n - correct) / n, 0) + _Z**2 / 4) / (n + _Z**2)
    return 100 * max(centre - reach, 0), 100 * min(centre + reach, 1)


def _count(weight: float) -> float:
    """A whole number, unless an ARFF file gave its rows fractional weights."""
    return int(weight) if float(weight).is_integer() else float(weight)


@dataclass(frozen=True, eq=False)
class Score:
    """Percentages for any list of classes. A value that is undefined is None."""

    classes: tuple[str, ...]
    confusion: Floats
    """Rows are true classes, and columns predicted ones."""

    @property
    def n(self) -> float:
        return _count(self.confusion.sum())

    @property
    def correct(self) -> float:
        return _count(self.confusion.trace())

    @property
    def accuracy(self) -> float | None:
        return percent(self.correct, self.n)

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.correct, self.n)

    def counts(self, label: str | None) -> tuple[float, float, float]:
        """How often a class was rightly predicted, predicted, and true."""
        if label not in self.classes:
            return 0, 0, 0
        i = self.classes.index(label)
        right, predicted, true = self.confusion[i, i], self.confusion[:, i], self.confusion[i]
        return _count(right), _count(predicted.sum()), _count(true.sum())

    def precision(self, label: str | None) -> float | None:
        right, predicted, _ = self.counts(label)
        return percent(right, predicted)

    def recall(self, label: str | None) -> float | None:
        right, _, true = self.counts(label)
        return percent(right, true)

    def f1(self, label: str | None) -> float | None:
        right, predicted, true = self.counts(label)
        return percent(2 * right, predicted + true)

    @property
    def kappa(self) -> float | None:
        """Cohen's, from -1 to 1."""
        by_chance = float(self.confusion.sum(axis=0) @ self.confusion.sum(axis=1))
        whole = self.n**2 - by_chance
        return (self.n * self.correct - by_chance) / whole if whole else None

    @property
    def macro_f1(self) -> float | None:
        """The mean over the classes that were true or predicted at least once."""
        defined = [f1 for f1 in map(self.f1, self.classes) if f1 is not None]
        return sum(defined) / len(defined) if defined else None

    @property
    def weighted_f1(self) -> float | None:
        total = sum((self.f1(label) or 0) * self.counts(label)[2] for label in self.classes)
        return total / self.n if self.n else None


def score(
    classes: Sequence[str], gold: Indices, predicted: Indices, weights: Floats | None = None
) -> Score:
    size = len(classes)
    counts = np.bincount(gold * size + predicted, weights, minlength=size * size)
    return Score(tuple(classes), counts.reshape(size, size).astype(np.float64))
