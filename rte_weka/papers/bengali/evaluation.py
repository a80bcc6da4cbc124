"""Tables 3 to 5: training on one corpus, and testing on another or on a class-wise split."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rte_weka.annotation.corpus import CLASSES, Corpus
from rte_weka.classifiers.base import (
    first_trains,
    labelled_part,
    predict_folds,
    require_two_classes,
)
from rte_weka.classifiers.folds import class_wise_split
from rte_weka.classifiers.weka import weka_version
from rte_weka.data.arff import read_arff
from rte_weka.data.dataset import stacked
from rte_weka.evaluation.scores import Score, score
from rte_weka.features import shipped
from rte_weka.features.sources import report_shared_pairs, report_unlabelled, signature
from rte_weka.papers.bengali.approach import Approach, labels_only, partial_table
from rte_weka.papers.bengali.baseline import MeansLearner, class_means
from rte_weka.support.errors import InputError
from rte_weka.support.names import Rule

TRAINING_PERCENT = 65
RTE_CORPORA = ("rte1-dev", "rte1-test", "rte2-dev", "rte2-test")


@dataclass(frozen=True)
class Evaluation:
    signature: str
    score: Score
    majority: Score
    """Of always answering the commonest training class."""
    means: dict[str, dict[str, float]]
    """For the paper's method: each feature's mean in each training class."""
    rte: dict[str, Score]
    """For the paper's method: the same rule on RTE-1 and RTE-2, from development to test."""


def rte_path(corpus: str) -> Path:
    return shipped.FOLDER / "partial" / f"{corpus}.arff"


def _on_rte(challenge: str, rule: Rule) -> Score:
    tables = [read_arff(rte_path(f"{challenge}-{part}")) for part in ("dev", "test")]
    return predict_folds(MeansLearner(rule), stacked(tables), [first_trains(*tables)]).score


def evaluate_partial(
    train: Corpus, test: Corpus | None, approach: Approach, seed: int
) -> Evaluation:
    corpora, learner = [train] if test is None else [train, test], approach.learner()
    labels = list(map(labels_only, corpora))
    require_two_classes(labels[0], train.name)
    fold = first_trains(*labels) if test else class_wise_split(labels[0], TRAINING_PERCENT, seed)
    fold = labelled_part(stacked(labels), fold)
    if not len(fold.test):
        raise InputError(
            f"{corpora[-1].name} leaves no labelled pairs to test on. Label more of them."
        )
    for table in labels:
        report_unlabelled(table)
    if test:
        report_shared_pairs(train.pairs.fingerprints(), test.pairs.fingerprints(), test.name)
    model = approach.model(corpora)
    table = stacked([partial_table(corpus, approach.method, model) for corpus in corpora])
    predictions, training = predict_folds(learner, table, [fold]), table.take(fold.train)
    commonest = np.bincount(training.labels.astype(np.intp)).argmax()
    names, is_paper = [feature.name for feature in table.features], approach.method == "paper"
    return Evaluation(
        signature(
            table.provenance,
            weka=weka_version(),
            classifier=learner.name,
            protocol="test-set" if test else f"class-wise-split={TRAINING_PERCENT},seed={seed}",
            data=table.digest(),
        ),
        predictions.score,
        score(CLASSES, predictions.gold, np.full_like(predictions.gold, commonest)),
        {
            CLASSES[c]: dict(zip(names, means.tolist(), strict=True))
            for c, means in class_means(training).items()
            if is_paper
        },
        {
            challenge: _on_rte(challenge, approach.rule)
            for challenge in ("rte1", "rte2")
            if is_paper
        },
    )
