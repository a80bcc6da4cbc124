"""Each pair's predicted label, beside its gold label and the input's columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rte_weka.classifiers.calibration import MARGIN
from rte_weka.data.dataset import DECIMALS, Floats, Indices
from rte_weka.data.frames import data_frame
from rte_weka.data.outputs import PREDICTION_COLUMNS
from rte_weka.data.pairs import with_input_columns
from rte_weka.data.schemes import LabelScheme, spelling
from rte_weka.evaluation.scores import Score, score
from rte_weka.features.sources import Source
from rte_weka.support.errors import InputError


@dataclass(frozen=True, slots=True)
class Prediction:
    id: str
    text: str | None
    hypothesis: str | None
    entailment: bool | None
    """Whether the label is the class of entailment, if there is one."""
    probability: float | None
    """Of entailment, kept on the label's side of 0.5."""
    label: str | None
    probabilities: dict[str, float]

    @property
    def confidence(self) -> float:
        return self.probabilities.get(self.label or "", 0.0)


def class_map(answered: LabelScheme, scored: LabelScheme) -> dict[str, str]:
    """What each class counts as in another scheme, as neutral counts as FALSE."""
    mapped = {
        label: label
        if label in scored.classes
        else scored.positive
        if label == answered.positive
        else (answered.positive and scored.negative) or scored.meanings.get(spelling(label))
        for label in answered.classes
    }
    if None in mapped.values():
        raise InputError(
            f"The answers are {', '.join(answered.classes)}, and cannot be scored against the "
            f"labels {', '.join(scored.classes)}. Choose another --labels, or --label-column none."
        )
    return mapped  # type: ignore[return-value]


@dataclass(frozen=True, eq=False, repr=False)
class Answers:
    """`predictions` in the input's order, their `score` if there are labels, and a `signature`."""

    predictions: list[Prediction]
    signature: str
    scheme: LabelScheme
    """That of the gold labels and the score."""
    counts_as: Mapping[str, str]
    """For each class that a prediction may have: its class in that scheme."""
    gold: Sequence[str | None]
    columns: Mapping[str, Sequence[Any]]
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(self.predictions)

    def __repr__(self) -> str:
        scored = f", accuracy {self.score.accuracy:.2f}" if self.score else ""
        return f"<Answers for {len(self):,} pairs{scored}>"

    @cached_property
    def codes(self) -> tuple[Indices, Indices]:
        """The gold and the predicted classes, as indices. Where there is none, -1."""
        index = {label: code for code, label in enumerate(self.scheme.classes)}
        predicted = [self.counts_as.get(p.label or "") for p in self.predictions]
        gold, given = (
            np.array([index.get(c or "", -1) for c in side], np.intp)
            for side in (self.gold, predicted)
        )
        return gold, given

    @cached_property
    def score(self) -> Score | None:
        gold, predicted = self.codes
        known = gold >= 0
        weights = None if self.weights is None else self.weights[known]
        found = score(self.scheme.classes, gold[known], predicted[known], weights)
        return found if found.n else None

    def take(self, rows: Sequence[int]) -> "Answers":
        return replace(
            self,
            predictions=[self.predictions[row] for row in rows],
            gold=[self.gold[row] for row in rows],
            columns={name: [cells[row] for row in rows] for name, cells in self.columns.items()},
            weights=None if self.weights is None else self.weights[list(rows)],
        )

    def by_column(self) -> dict[str, Sequence[Any]]:
        """As a file holds them."""
        own: dict[str, Sequence[Any]] = {
            name: [getattr(prediction, name) for prediction in self.predictions]
            for name in (*PREDICTION_COLUMNS, "label")
        }
        if any(self.gold):
            own["gold"] = self.gold
        reserved = dict.fromkeys(["gold", "confidence"]) | own
        merged = with_input_columns(reserved, self.columns)
        columns = own | {name: cells for name, cells in merged.items() if name not in reserved}
        if self.predictions and self.predictions[0].probability is None:
            columns["confidence"] = [prediction.confidence for prediction in self.predictions]
        return columns

    def to_frame(self) -> Any:
        by_class = {
            f"probability_{label}": [p.probabilities.get(label) for p in self.predictions]
            for label in self.counts_as
        }
        return data_frame(with_input_columns(self.by_column(), by_class))


def _sentences(source: Source) -> Iterable[tuple[str | None, str | None]]:
    pairs = source.sentences_if_any
    return pairs.sentences() if pairs else [(None, None)] * len(source.outline)


def _predictions(
    sources: Sequence[Source],
    rows: Indices,
    answered: LabelScheme,
    labels: Indices,
    probabilities: Floats,
) -> list[Prediction]:
    ids = [name for source in sources for name in source.ids]
    sentences = [pair for source in sources for pair in _sentences(source)]
    named = [answered.classes[label] if label >= 0 else None for label in labels.tolist()]
    chances = probabilities.clip(1e-6, 1 - 1e-6).round(DECIMALS).tolist()
    predictions = []
    for row, label, chance in zip(rows.tolist(), named, chances, strict=True):
        by_class = dict(zip(answered.classes, chance, strict=True))
        (text, hypothesis), entails, probability = sentences[row], None, None
        if answered.positive:
            entails, probability = label == answered.positive, by_class[answered.positive]
            probability = 0.5 + MARGIN if entails and probability <= 0.5 else probability
        predictions.append(
            Prediction(ids[row], text, hypothesis, entails, probability, label, by_class)
        )
    return predictions


def answers_for(
    sources: Sequence[Source],
    rows: Indices,
    answered: LabelScheme,
    labels: Indices,
    probabilities: Floats,
    scored: LabelScheme,
    signature: str,
) -> Answers:
    """For some of the sources' rows, counted as if the sources were stacked."""
    outlines = [source.outline for source in sources]
    gold = [
        None if c != c else data.classes[int(c)] for data in outlines for c in data.labels.tolist()
    ]
    weights = np.concatenate(
        [np.ones(len(d)) if d.weights is None else d.weights for d in outlines]
    )
    columns = {
        name: [cell for s in sources for cell in s.columns.get(name, [None] * len(s.outline))]
        for name in dict.fromkeys(name for source in sources for name in source.columns)
    }
    scored = scored if any(gold) else answered
    return Answers(
        _predictions(sources, rows, answered, labels, probabilities),
        signature,
        scored,
        class_map(answered, scored),
        [gold[row] for row in rows],
        {name: [cells[row] for row in rows] for name, cells in columns.items()},
        weights[rows],
    )
