"""Paired tests between systems that were run on the same rows."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from rte_weka.data.dataset import Dataset, Flags, Floats
from rte_weka.evaluation.results import Result
from rte_weka.evaluation.significance import corrected_t_test, holm, mcnemar

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Difference:
    dataset: str
    system: str
    other: str
    points: float
    """The system's accuracy less the other's, over all repeats."""
    test: str
    p: float | None
    p_holm: float | None = None

    @property
    def significant(self) -> bool | None:
        return None if self.p_holm is None else self.p_holm < SIGNIFICANT

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"significant": self.significant}


def fold_accuracies(runs: Sequence[Result]) -> Floats:
    accuracies = []
    for run in runs:
        found, ends = run.predictions, np.cumsum([len(fold.test) for fold in run.cell.trial.folds])
        weights = np.ones(len(found.data)) if found.data.weights is None else found.data.weights
        parts = (np.split(column, ends[:-1]) for column in (found.right, weights[found.rows]))
        accuracies += [100 * (right @ w) / (w.sum() or 1) for right, w in zip(*parts, strict=True)]
    return np.array(accuracies)


def on_one_test_set(dataset: str, names: tuple[str, str], ours: Flags, theirs: Flags) -> Difference:
    points = 100 * float(ours.mean() - theirs.mean())
    return Difference(dataset, *names, points, "exact McNemar", mcnemar(ours, theirs))


def difference(
    names: tuple[str, str], ours: Sequence[Result], theirs: Sequence[Result]
) -> Difference:
    """Between two systems, each with one run for each repeat."""
    cell, gaps = ours[0].cell, fold_accuracies(ours) - fold_accuracies(theirs)
    if isinstance(cell.trial.test, Dataset):
        rights = ours[0].predictions.right, theirs[0].predictions.right
        return replace(on_one_test_set(cell.dataset, names, *rights), points=float(gaps[0]))
    folds, labelled = [f for run in ours for f in run.cell.trial.folds], cell.trial.data.labelled
    ratio = sum(len(f.test) for f in folds) / sum(int(labelled[f.train].sum()) for f in folds)
    p = corrected_t_test(gaps, ratio)
    return Difference(cell.dataset, *names, float(gaps.mean()), "corrected resampled t-test", p)


def corrected(family: Sequence[Difference]) -> list[Difference]:
    adjusted = holm([each.p for each in family])
    return [replace(each, p_holm=p) for each, p in zip(family, adjusted, strict=True)]
