"""Row indices for a percentage split and for cross-validation, from Weka's own shuffle."""

import numpy as np

from rte_weka.classifiers.base import Fold
from rte_weka.data.dataset import Attribute, Dataset, Indices
from rte_weka.java.instances import to_instances
from rte_weka.java.jvm import JavaObject, java_class
from rte_weka.support.errors import InputError


def _shuffled(table: Dataset, seed: int) -> tuple[JavaObject, JavaObject]:
    if not -(2**31) <= seed < 2**31:
        raise InputError(f"The seed {seed} is too large for Weka. Choose one below 2147483648.")
    values = np.column_stack([np.arange(len(table)), table.labels])
    numbered = to_instances(Dataset(table.name, (Attribute(" row"), table.attributes[-1]), values))
    random = java_class("java.util.Random")(seed)
    numbered.randomize(random)
    return numbered, random


def _rows(numbered: JavaObject) -> Indices:
    return np.array(numbered.attributeToDoubleArray(0)).astype(np.intp)


def percentage_split(table: Dataset, percent: float, seed: int) -> Fold:
    """The Explorer's split. The wrapper's own neither shuffles nor rounds as Weka does."""
    if not 0 < percent < 100:
        raise InputError(f"The split must be a percentage between 0 and 100, not {percent:g}.")
    size = int(len(table) * percent / 100 + 0.5)
    if not 0 < size < len(table):
        raise InputError(
            f"A {percent:g}% split of the {len(table)} rows of {table.name} leaves none to "
            f"{'test' if size else 'train'} on. Choose another percentage, or add rows."
        )
    order = _rows(_shuffled(table, seed)[0])
    return Fold(order[:size], order[size:])


def class_wise_split(table: Dataset, percent: float, seed: int) -> Fold:
    """The same percentage of each class. A class with one row goes to training."""
    order = _rows(_shuffled(table, seed)[0])
    training = np.zeros(len(order), dtype=bool)
    for label in range(len(table.classes)):
        members = np.flatnonzero(table.labels[order] == label)
        training[members[: int(len(members) * percent / 100 + 0.5)]] = True
    return Fold(order[training], order[~training])


def cross_validation(table: Dataset, folds: int, seed: int) -> list[Fold]:
    if not 2 <= folds <= len(table):
        raise InputError(
            f"{table.name} has {len(table)} rows, so it cannot make {folds} folds. "
            "Choose at least 2 folds, and no more than there are rows."
        )
    numbered, random = _shuffled(table, seed)
    numbered.stratify(folds)
    return [
        Fold(_rows(numbered.trainCV(folds, i, random)), _rows(numbered.testCV(folds, i)))
        for i in range(folds)
    ]
