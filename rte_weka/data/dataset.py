"""A feature table, held the way Weka holds one."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rte_weka.support.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

DECIMALS = 6
"""Weka saves six decimals, so features are rounded to six before anything learns from them."""


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Literal["numeric", "nominal", "string", "date"] = "numeric"
    values: tuple[str, ...] = ()
    """For a nominal or string attribute, the values that the table's numbers index."""
    date_format: str = ""


def nominal(name: str, values: Sequence[str]) -> Attribute:
    return Attribute(name, "nominal", tuple(values))


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    """What messages call it."""
    attributes: tuple[Attribute, ...]
    """The class comes last."""
    values: Floats
    """One row per pair. NaN is a missing value."""
    provenance: Mapping[str, str] = field(default_factory=dict)
    relation: str = "pairs"
    weights: Floats | None = None
    path: Path | None = None
    """An ARFF file from which Weka reads exactly this table, if there is one."""

    def __len__(self) -> int:
        return len(self.values)

    @property
    def features(self) -> tuple[Attribute, ...]:
        return self.attributes[:-1]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.attributes[-1].values

    @property
    def labels(self) -> Floats:
        return self.values[:, -1]

    @property
    def labelled(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.labels)

    def column(self, name: str) -> Floats:
        return self.values[:, [attribute.name for attribute in self.attributes].index(name)]

    def digest(self, length: int = 8) -> str:
        """Of the numbers alone."""
        numbers = np.nan_to_num(self.values, nan=-1).tobytes()
        weights = b"" if self.weights is None else self.weights.tobytes()
        return hashlib.sha256(numbers + weights).hexdigest()[:length]

    def take(self, rows: Indices) -> "Dataset":
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, values=self.values[rows], weights=weights, path=None)

    def unlabelled(self) -> "Dataset":
        """The rows without their classes, so that no classifier can peek."""
        values = self.values.copy()
        values[:, -1] = np.nan
        return replace(self, values=values, path=None)

    def select(self, names: Sequence[str]) -> "Dataset":
        """These features, and the class."""
        kept = [i for i, feature in enumerate(self.features) if feature.name in names] + [-1]
        attributes = tuple(self.attributes[i] for i in kept)
        return replace(self, attributes=attributes, values=self.values[:, kept], path=None)


def _recoded(table: Dataset, column: int, wanted: Attribute, reference: str) -> Floats:
    codes, values = table.values[:, column], table.attributes[column].values
    known = {value: code for code, value in enumerate(wanted.values)}
    present = ~np.isnan(codes)
    recoded = codes.copy()
    recoded[present] = np.array([known.get(v, -1) for v in values])[codes[present].astype(int)]
    if (unknown := np.flatnonzero(recoded < 0)).size:
        raise InputError(
            f"The headers differ: {wanted.name} is {values[int(codes[unknown[0]])]!r} in row "
            f"{unknown[0] + 1} of {table.name}, but {reference} allows only "
            f"{', '.join(wanted.values)}. Give both files the same values."
        )
    return recoded


def _describe(attribute: Attribute | None) -> str:
    return f"{attribute.name} ({attribute.kind})" if attribute else "absent"


def aligned(table: Dataset, reference: Dataset) -> Dataset:
    """`table` under `reference`'s header. Values declared in another order keep their meaning."""
    if table.attributes == reference.attributes:
        return table
    for column in range(max(len(table.attributes), len(reference.attributes))):
        ours, theirs = (
            _describe(next(iter(side.attributes[column:]), None)) for side in (reference, table)
        )
        if ours != theirs:
            raise InputError(
                f"The headers differ: attribute {column + 1} is {ours} in {reference.name}, but "
                f"{theirs} in {table.name}. Export both with the same options."
            )
    attributes, values = list(reference.attributes), table.values.copy()
    for column, wanted in enumerate(reference.attributes):
        if wanted.kind == "string":
            merged = dict.fromkeys(wanted.values + table.attributes[column].values)
            attributes[column] = replace(wanted, values=tuple(merged))
        if wanted.values:
            values[:, column] = _recoded(table, column, attributes[column], reference.name)
    return replace(table, attributes=tuple(attributes), values=values, path=None)


def stacked(tables: Sequence[Dataset]) -> Dataset:
    """All rows, in order, under the first table's header."""
    parts = [tables[0]]
    for table in tables[1:]:
        parts.append(aligned(table, replace(tables[0], attributes=parts[-1].attributes)))
    weights = None
    if any(part.weights is not None for part in parts):
        weights = np.concatenate(
            [np.ones(len(part)) if part.weights is None else part.weights for part in parts]
        )
    return replace(
        tables[0],
        attributes=parts[-1].attributes,
        values=np.concatenate([part.values for part in parts]),
        weights=weights,
        path=tables[0].path if len(tables) == 1 else None,
    )
