"""Weka's attributes and rows, held in NumPy, and their way into Java and back."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias

import jpype
import numpy as np
from numpy.typing import NDArray

from rte_weka.java import jvm
from rte_weka.java.jvm import JavaObject, java_class
from rte_weka.support.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Matrix: TypeAlias = Any
"""A NumPy array, or SciPy's csr_array where an ARFF file has sparse rows."""

MAX_CELLS = 200_000_000


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Literal["numeric", "nominal", "string", "date"] = "numeric"
    values: tuple[str, ...] = ()
    """For a nominal or string attribute, the values that the rows' numbers index."""
    date_format: str = ""
    weight: float = 1.0

    def spelled(self, cells: Floats) -> list[Any]:
        """With the names of nominal values, and None for missing ones."""
        return [
            None if c != c else self.values[int(c)] if self.values else c for c in cells.tolist()
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Instances:
    attributes: tuple[Attribute, ...]
    """The class comes last."""
    values: Matrix
    """One row for each pair. NaN is a missing value."""
    relation: str = "pairs"
    weights: Floats | None = None
    sparse_rows: Flags | None = None
    """Which rows the file wrote as sparse. Weka seeds some classifiers from a row's spelling."""

    def __len__(self) -> int:
        return int(self.values.shape[0])


def _to_attribute(attribute: Attribute) -> JavaObject:
    make = java_class("weka.core.Attribute")
    if attribute.kind == "nominal":
        made = make(attribute.name, java_class("java.util.ArrayList")(list(attribute.values)))
    elif attribute.kind == "date":
        made = make(attribute.name, attribute.date_format)
    else:
        made = make(attribute.name, attribute.kind == "string")
        for value in attribute.values:
            made.addStringValue(value)
    made.setWeight(attribute.weight)
    return made


@lru_cache(maxsize=8)
def _header(relation: str, attributes: tuple[Attribute, ...]) -> JavaObject:
    listed = java_class("java.util.ArrayList")(list(map(_to_attribute, attributes)))
    header = java_class("weka.core.Instances")(relation, listed, 0)
    header.setClassIndex(len(attributes) - 1)
    return header


@cache
def _instance_constructor() -> JavaObject:
    """`new DenseInstance(1.0, row)`, as a function that a Java stream can apply."""
    constructor = java_class("weka.core.DenseInstance").class_.getConstructor(
        jpype.JDouble.class_, jpype.JDouble[:].class_
    )
    return jvm.as_function(constructor, jpype.JDouble(1.0))


def to_java(rows: Instances) -> JavaObject:
    made = java_class("weka.core.Instances")(_header(rows.relation, rows.attributes), len(rows))
    if rows.sparse_rows is not None:
        sparse, dense = (
            java_class("weka.core.SparseInstance"),
            java_class("weka.core.DenseInstance"),
        )
        matrix = rows.values.sorted_indices()
        columns = matrix.indices.astype(np.int32)
        for is_sparse, *ends in zip(
            rows.sparse_rows, matrix.indptr, matrix.indptr[1:], strict=False
        ):
            cells = slice(*ends)
            arrays = jpype.JArray.of(matrix.data[cells]), jpype.JArray.of(columns[cells])
            row = sparse(1.0, *arrays, len(rows.attributes))
            made.add(row if is_sparse else dense(row))
    elif len(rows):
        arrays = jpype.JArray.of(np.ascontiguousarray(rows.values, dtype=np.float64))
        listed = java_class("java.util.Arrays").asList(arrays)
        made.addAll(jvm.mapped(listed, _instance_constructor()))
    if rows.weights is not None:
        for index in np.flatnonzero(rows.weights != 1).tolist():
            made.instance(index).setWeight(rows.weights[index])
    return made


def _from_attribute(attribute: JavaObject, source: str) -> Attribute:
    name, weight = str(attribute.name()), float(attribute.weight())
    if attribute.isRelationValued():
        raise InputError(f"{source}: attribute {name} is relational. Flatten it in Weka first.")
    if attribute.isDate():
        return Attribute(name, "date", (), str(attribute.getDateFormat()), weight)
    if attribute.isNumeric():
        return Attribute(name, weight=weight)
    values = tuple(str(attribute.value(i)) for i in range(attribute.numValues()))
    return Attribute(name, "nominal" if attribute.isNominal() else "string", values, "", weight)


def _sparse_values(instances: JavaObject) -> Matrix:
    from scipy.sparse import csr_array

    sparse = java_class("weka.core.SparseInstance")
    # Weka's public way to these is two calls into Java for each value.
    fields = (
        sparse.class_.getDeclaredField("m_Indices"),
        java_class("weka.core.AbstractInstance").class_.getDeclaredField("m_AttValues"),
    )
    for field in fields:
        field.setAccessible(True)
    rows = [sparse(row) for row in instances]
    columns, cells = ([np.array(field.get(row)) for row in rows] for field in fields)
    parts = np.concatenate(cells), np.concatenate(columns), np.cumsum([0, *map(len, cells)])
    return csr_array(parts, (len(rows), instances.numAttributes()))


def from_java(instances: JavaObject, name: str, may_be_sparse: bool) -> Instances:
    columns = range(instances.numAttributes())
    attributes = tuple(_from_attribute(instances.attribute(i), name) for i in columns)
    weights = None
    if not instances.allInstanceWeightsIdentical() or instances.sumOfWeights() != instances.size():
        weights = np.array([instance.weight() for instance in instances])
    relation, sparse = str(instances.relationName()), java_class("weka.core.SparseInstance")
    if may_be_sparse and any(flags := [isinstance(row, sparse) for row in instances]):
        return Instances(attributes, _sparse_values(instances), relation, weights, np.array(flags))
    if len(columns) * instances.size() > MAX_CELLS:
        raise InputError(f"{name} has over {MAX_CELLS:,} cells. Use fewer, or sparse rows.")
    values = np.column_stack([np.array(instances.attributeToDoubleArray(i)) for i in columns])
    return Instances(attributes, values, relation, weights)
