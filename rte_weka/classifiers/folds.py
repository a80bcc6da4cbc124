"""Row indices for a percentage split and for cross-validation, from Weka's own shuffle."""

from dataclasses import dataclass

import numpy as np

from rte_weka.data.dataset import Attribute, Dataset, Indices
from rte_weka.java.instances import Instances, to_java
from rte_weka.java.jvm import JavaObject, java_class
from rte_weka.support.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class Fold:
    train: Indices
    test: Indices


def _shuffled(data: Dataset, seed: int) -> tuple[JavaObject, JavaObject]:
    if not -(2**31) <= seed < 2**31:
        raise InputError(f"The seed {seed} is too large for Weka. Choose one below 2147483648.")
    values = np.column_stack([np.arange(len(data)), data.labels])
    numbered = to_java(Instances((Attribute(" row"), data.attributes[-1]), values))
    random = java_class("java.util.Random")(seed)
    numbered.randomize(random)
    return numbered, random


def _rows(numbered: JavaObject) -> Indices:
    return np.array(numbered.attributeToDoubleArray(0)).astype(np.intp)


def percentage_split(data: Dataset, percent: float, seed: int) -> Fold:
    """The Explorer's split. The wrapper's own neither shuffles nor rounds as Weka does."""
    if not 0 < percent < 100:
        raise InputError(f"The split must be a percentage between 0 and 100, not {percent:g}.")
    size = int(len(data) * percent / 100 + 0.5)
    if not 0 < size < len(data):
        raise InputError(
            f"A {percent:g}% split of the {len(data)} rows of {data.name} leaves none to "
            f"{'test' if size else 'train'} on. Choose another percentage, or add rows."
        )
    order = _rows(_shuffled(data, seed)[0])
    return Fold(order[:size], order[size:])


def class_wise_split(data: Dataset, percent: float, seed: int) -> Fold:
    """The same percentage of each class. A class with one row goes to training."""
    order = _rows(_shuffled(data, seed)[0])
    training = np.zeros(len(order), dtype=bool)
    for label in range(len(data.classes)):
        members = np.flatnonzero(data.labels[order] == label)
        training[members[: int(len(members) * percent / 100 + 0.5)]] = True
    return Fold(order[training], order[~training])


def cross_validation(data: Dataset, folds: int, seed: int) -> list[Fold]:
    if not 2 <= folds <= len(data):
        raise InputError(
            f"{data.name} has {len(data)} rows, so it cannot make {folds} folds. "
            "Choose at least 2 folds, and no more than there are rows."
        )
    numbered, random = _shuffled(data, seed)
    numbered.stratify(folds)
    return [
        Fold(_rows(numbered.trainCV(folds, i, random)), _rows(numbered.testCV(folds, i)))
        for i in range(folds)
    ]
