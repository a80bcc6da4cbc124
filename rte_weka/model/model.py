"""A model is a training table with a classifier's options. Weka refits it when it is used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rte_weka.classifiers.base import require_two_classes
from rte_weka.classifiers.calibration import Calibrated, fit_sharpness
from rte_weka.classifiers.weka import WekaLearner, weka_version
from rte_weka.data.dataset import Dataset, aligned, stacked
from rte_weka.data.labels import entailment_class
from rte_weka.evaluation.scores import Score, score
from rte_weka.features.extraction import header
from rte_weka.features.sources import (
    Source,
    default_classifier,
    report_shared_pairs,
    report_unlabelled,
    require_compatible,
    signature,
)
from rte_weka.support.cache import cached
from rte_weka.support.errors import InputError


@dataclass(frozen=True)
class Prediction:
    id: str
    text: str | None
    hypothesis: str | None
    entailment: bool
    probability: float
    """Of entailment."""


@dataclass(frozen=True)
class Verdicts:
    predictions: list[Prediction]
    signature: str
    score: Score | None
    """On the pairs that have labels, if any do. Its classes are TRUE and FALSE."""


@dataclass(frozen=True, eq=False)
class Model:
    table: Dataset
    learner: WekaLearner
    positive: str
    """The class that means entailment."""
    sharpness: float
    fingerprints: Sequence[str]
    """Of the training pairs, so that a test on them can be noticed."""

    @cached_property
    def classifier(self) -> Calibrated:
        return Calibrated(self.learner, self.table)

    @property
    def signature(self) -> str:
        return signature(
            self.table.provenance,
            weka=weka_version(),
            classifier=self.learner.name,
            data=self.table.digest(),
        )

    def predict(self, source: Source) -> Verdicts:
        require_compatible([Source(self.table, source.recipe), source])
        report_shared_pairs(self.fingerprints, source.fingerprints(), source.name)
        table = aligned(source.table(), self.table)
        positive = table.classes.index(self.positive)
        labels, probabilities = self.classifier.classify(table, self.sharpness)
        entails, labelled = labels == positive, table.labelled
        pairs = source.pairs_if_any()
        nothing = [None] * len(table)
        texts, hypotheses = (pairs.texts, pairs.hypotheses) if pairs else (nothing, nothing)
        chances = probabilities[:, positive].clip(1e-6, 1 - 1e-6).round(6).tolist()
        predictions = list(
            map(Prediction, source.ids(), texts, hypotheses, entails.tolist(), chances)
        )
        gold, predicted = (
            (~column[labelled]).astype(np.intp) for column in (table.labels == positive, entails)
        )
        scored = score(("TRUE", "FALSE"), gold, predicted) if labelled.any() else None
        return Verdicts(predictions, self.signature, scored)


def _provenance(sources: Sequence[Source]) -> Mapping[str, str]:
    known = next((source.provenance for source in sources if source.provenance), None)
    if known is None:  # the Explorer drops comments when it saves a file
        names = [
            feature.name for feature in sources[0].outline().features if feature.name != "task"
        ]
        recipe = sources[0].recipe
        known = recipe.provenance() if names == [a.name for a in header(recipe)[:-1]] else {}
    return {key: value for key, value in known.items() if key not in ("pairs", "task")}


def train_model(
    sources: Sequence[Source], learner: WekaLearner | None, true_label: str | None = None
) -> Model:
    if not sources:
        raise InputError("Training needs at least one source.")
    require_compatible(sources)
    name = ", ".join(source.name for source in sources)
    outline = stacked([source.outline() for source in sources])
    require_two_classes(outline, name)
    if (positive := entailment_class(outline.classes, true_label)) is None:
        raise InputError(
            f"{name} has the classes {', '.join(outline.classes)}. "
            "Say which means entailment with --true-label VALUE."
        )
    report_unlabelled(outline)
    table = stacked([source.table() for source in sources])
    table = replace(
        table.take(np.flatnonzero(table.labelled)), name=name, provenance=_provenance(sources)
    )
    chosen = learner or WekaLearner.named(default_classifier(table))
    chosen.forecast(table, fits=2, when=" each time that this model is opened and used")
    identity = f"sharpness-1/{weka_version()}/{chosen.command}/{table.digest(32)}"
    sharpness = cached(identity, float, lambda: fit_sharpness(chosen, table))
    fingerprints = [
        f
        for source in sources
        for f, kept in zip(source.fingerprints(), source.outline().labelled, strict=False)
        if kept
    ]
    return Model(table, chosen, positive, sharpness, fingerprints)
