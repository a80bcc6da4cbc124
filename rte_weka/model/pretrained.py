"""The entailment model's own three-way answer, with no classifier after it."""

from dataclasses import dataclass

import numpy as np

from rte_weka.classifiers.calibration import led_by
from rte_weka.data.dataset import Dataset, Floats, Indices
from rte_weka.data.schemes import THREE_WAY
from rte_weka.features.provenance import signature
from rte_weka.model.predictor import Predictor


@dataclass(frozen=True, repr=False)
class Pretrained(Predictor):
    name = "the pretrained entailment model"
    scheme = THREE_WAY

    def classify(self, data: Dataset) -> tuple[Indices, Floats]:
        chances = np.column_stack([data.column(f"model_{label}") for label in THREE_WAY.classes])
        # Entailment has to be likelier than not, so that the two-way answer is the same.
        labels = np.where(chances[:, 0] > 0.5, 0, 1 + chances[:, 1:].argmax(axis=1))
        return labels, led_by(labels, chances)

    def signature_on(self, data: Dataset) -> str:
        return signature(data.provenance)
