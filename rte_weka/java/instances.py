"""Tables as Weka's Instances and back, with no Python loop over rows."""

from functools import cache

import jpype
import numpy as np

from rte_weka.data.dataset import Attribute, Dataset
from rte_weka.java import jvm
from rte_weka.java.jvm import JavaObject, java_class
from rte_weka.support.errors import InputError

MAX_CELLS = 200_000_000


def _to_attribute(attribute: Attribute) -> JavaObject:
    make = java_class("weka.core.Attribute")
    if attribute.kind == "nominal":
        return make(attribute.name, java_class("java.util.ArrayList")(list(attribute.values)))
    if attribute.kind == "date":
        return make(attribute.name, attribute.date_format)
    made = make(attribute.name, attribute.kind == "string")
    for value in attribute.values:
        made.addStringValue(value)
    return made


@cache
def _instance_constructor() -> JavaObject:
    """`new DenseInstance(1.0, row)`, as a function that a Java stream can apply."""
    constructor = java_class("weka.core.DenseInstance").class_.getConstructor(
        jpype.JDouble.class_, jpype.JDouble[:].class_
    )
    return jvm.as_function(constructor, jpype.JDouble(1.0))


def to_instances(table: Dataset) -> JavaObject:
    attributes = java_class("java.util.ArrayList")([_to_attribute(a) for a in table.attributes])
    instances = java_class("weka.core.Instances")(table.relation, attributes, len(table))
    instances.setClassIndex(len(table.features))
    if len(table):
        rows = jpype.JArray.of(np.ascontiguousarray(table.values, dtype=np.float64))
        instances.addAll(
            jvm.mapped(java_class("java.util.Arrays").asList(rows), _instance_constructor())
        )
    if table.weights is not None:
        for row in np.flatnonzero(table.weights != 1).tolist():
            instances.instance(row).setWeight(table.weights[row])
    return instances


def _from_attribute(attribute: JavaObject, source: str) -> Attribute:
    name = str(attribute.name())
    if attribute.isRelationValued():
        raise InputError(f"{source}: attribute {name} is relational. Flatten it in Weka first.")
    if attribute.isDate():
        return Attribute(name, "date", date_format=str(attribute.getDateFormat()))
    if attribute.isNumeric():
        return Attribute(name)
    values = tuple(str(attribute.value(i)) for i in range(attribute.numValues()))
    return Attribute(name, "nominal" if attribute.isNominal() else "string", values)


def from_instances(instances: JavaObject, name: str) -> Dataset:
    columns = range(instances.numAttributes())
    if len(columns) * instances.size() > MAX_CELLS:
        raise InputError(f"{name} has over {MAX_CELLS:,} cells. Use fewer rows or attributes.")
    weights = None
    if not instances.allInstanceWeightsIdentical() or instances.sumOfWeights() != instances.size():
        weights = np.array([instance.weight() for instance in instances])
    return Dataset(
        name,
        tuple(_from_attribute(instances.attribute(i), name) for i in columns),
        np.column_stack([np.array(instances.attributeToDoubleArray(i)) for i in columns]),
        relation=str(instances.relationName()),
        weights=weights,
    )
