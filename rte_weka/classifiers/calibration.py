"""Real probabilities from any Weka classifier, with its own labels left as they are."""

import threading
from functools import cached_property

import numpy as np

from rte_weka.classifiers.folds import cross_validation
from rte_weka.classifiers.weka import Trained, WekaLearner, split_options
from rte_weka.data.dataset import Dataset, Floats, Indices
from rte_weka.java import jvm
from rte_weka.support.threads import in_order

_FOLDS = 5
_MOST_ROWS = 3000  # enough to fit one number, and SMO is quadratic
_SHARPNESSES = np.geomspace(0.01, 4, 301)
_FLOOR = 1e-4
_MARGIN = 1e-4


def _graded(learner: WekaLearner) -> WekaLearner:
    """SMO gives only 0 and 1 without -M, and with it changes some labels. So both are trained."""
    name, *options = split_options(learner.command)
    if name.endswith("SMO") and "-M" not in options:
        return WekaLearner(learner.name, f"{learner.command} -M")
    return learner


def _sharpened(distributions: Floats, sharpness: float) -> Floats:
    raised = np.maximum(distributions, _FLOOR) ** sharpness
    normalised: Floats = raised / raised.sum(axis=1, keepdims=True)
    return normalised


def fit_sharpness(learner: WekaLearner, table: Dataset) -> float:
    """Temperature scaling: the exponent that best fits held-out folds of the training rows."""
    table = table.take(np.random.default_rng(1).permutation(len(table))[:_MOST_ROWS])
    if len(table) < 2 * _FOLDS:
        return float(1 / -np.log10(_FLOOR))  # too few rows to trust a certainty beyond 10 to 1
    graded, folds = _graded(learner), cross_validation(table, _FOLDS, seed=1)
    held_out = np.vstack(
        list(in_order(lambda fold: graded.distributions(table, fold), folds, jvm.cores()))
    )
    gold = table.labels[np.concatenate([fold.test for fold in folds])].astype(int)
    # Platt's smoothed targets keep a perfect score from becoming certainty.
    targets = (np.eye(len(table.classes))[gold] * len(gold) + 1) / (len(gold) + len(table.classes))
    losses = [-(targets * np.log(_sharpened(held_out, s))).sum() for s in _SHARPNESSES]
    return round(float(_SHARPNESSES[np.argmin(losses)]), 6)


def _led_by(labels: Indices, probabilities: Floats) -> Floats:
    """Where another class is likelier than the label, the two meet halfway, the label ahead."""
    rows = np.arange(len(labels))
    others = probabilities.copy()
    others[rows, labels] = -1
    rivals = others.argmax(axis=1)
    shift = np.maximum((others[rows, rivals] - probabilities[rows, labels]) / 2 + _MARGIN, 0)
    probabilities[rows, labels] += shift
    probabilities[rows, rivals] -= shift
    return probabilities


class Calibrated:
    """A trained classifier. Threads may share it."""

    def __init__(self, learner: WekaLearner, table: Dataset) -> None:
        self._learner, self._table = learner, table
        learner.forecast(table, fits=2)
        self.trained = learner.train(table)
        self._graded: Trained | None = None
        self._lock = threading.Lock()

    @cached_property
    def own_sharpness(self) -> float:
        return fit_sharpness(self._learner, self._table)

    def labels(self, table: Dataset) -> Indices:
        with self._lock:
            labels: Indices = self.trained.distributions(table).argmax(axis=1)
        return labels

    def classify(self, table: Dataset, sharpness: float) -> tuple[Indices, Floats]:
        with self._lock:
            distributions = self.trained.distributions(table)
            labels = distributions.argmax(axis=1)
            if (graded := _graded(self._learner)) != self._learner:
                self._graded = self._graded or graded.train(self._table)
                distributions = self._graded.distributions(table)
        return labels, _led_by(labels, _sharpened(distributions, sharpness))
