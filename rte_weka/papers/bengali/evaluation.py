"""Tables 3 to 5: a result, with what the paper reports beside it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rte_weka.classifiers.means import ClassMeans, class_means
from rte_weka.data.layout import Layout
from rte_weka.evaluation.results import Cell, Result, run_cells
from rte_weka.evaluation.scores import Score, score
from rte_weka.evaluation.trials import open_trials
from rte_weka.papers.bengali.published import TABLE_3

TRAINING_PERCENT = 65


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    """A result, beside the `majority` baseline."""

    majority: Score
    """Of always answering the commonest training class."""
    means: dict[str, dict[str, float]]
    """For the paper's method: each feature's mean in each training class."""
    rte: dict[str, Score]
    """For the paper's method: the same rule on RTE-1 and RTE-2, with entailment read as X=Y."""

    @property
    def signature(self) -> str:
        return self.cell.signature

    def record(self) -> dict[str, Any]:
        rte = {n: s.measures(None) | {"paper": TABLE_3[n]} for n, s in self.rte.items()}
        classes = {
            c: row for c, row in self.score.by_class().items() if row["n"] or row["predicted"]
        }
        return (
            super().record()
            | {"classes": classes, "majority": self.majority.measures(None)}
            | ({"class_means": self.means, "rte": rte} if self.means else {})
        )


def beside_the_paper(result: Result) -> Evaluation:
    cell, gold = result.cell, result.predictions.gold
    training, recipe = cell.trial.data.take(cell.trial.folds[0].train), cell.trial.sources[0].recipe
    majority = score(training.classes, gold, np.full_like(gold, training.class_sizes.argmax()))
    means, rte = {}, {}
    if isinstance(cell.classifier, ClassMeans):
        for label, values in class_means(training).items():
            means[training.classes[label]] = dict(
                zip(training.feature_names, values.tolist(), strict=True)
            )
        for name in TABLE_3:
            (trial,) = open_trials(f"{name}-dev", f"{name}-test", [recipe], Layout(), recipe)
            rte[name] = run_cells([Cell(trial, cell.classifier)])[0].score
    return Evaluation(cell, result.predictions, result.seconds, majority, means, rte)
