"""Feature tables as ARFF. liac-arff writes ours; Weka reads, as only it knows the whole format."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

import jpype
import numpy as np

import arff as liac_arff
from rte_weka.data.dataset import DECIMALS, Attribute, Dataset, Floats
from rte_weka.java import jvm
from rte_weka.java.instances import from_instances, to_instances
from rte_weka.support.cache import cache_folder
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath, decode, read_bytes, write_atomically

_BANNER = "Written by rte-weka. Rows are in the order of the source."
# liac-arff writes these unquoted, and Weka then rejects or misreads the file.
_UNWRITABLE = re.compile(r"[{}\x00-\x1f]|^\??$")


def is_arff(source: StrPath) -> bool:
    return Path(source).suffix.lower() == ".arff"


def _cells(attribute: Attribute, column: Floats) -> list[str | None]:
    distinct, positions = np.unique(column, return_inverse=True)
    if np.isinf(distinct).any():
        raise InputError(f"{attribute.name} has an infinite value, which Weka cannot read.")
    spelled = [
        None
        if np.isnan(value)
        else attribute.values[int(value)]
        if attribute.values
        else np.format_float_positional(value + 0.0, DECIMALS, trim="-")
        for value in distinct
    ]
    return [spelled[position] for position in positions.tolist()]


def to_arff(table: Dataset) -> str:
    """One of our own tables: numeric and nominal attributes, with its provenance in comments."""
    for attribute in table.attributes:
        for value in filter(_UNWRITABLE.search, attribute.values):
            raise InputError(
                f"{table.name}: the {attribute.name} {value!r} cannot be an ARFF value. "
                "Rename it, without braces or control characters."
            )
    comments = [f"{key}: {' '.join(value.split())}" for key, value in table.provenance.items()]
    columns = map(_cells, table.attributes, table.values.T)
    document = {
        "description": "\n".join([_BANNER, *comments]),
        "relation": table.relation,
        "attributes": [(a.name, list(a.values) or "NUMERIC") for a in table.attributes],
        "data": list(zip(*columns, strict=True)),
    }
    return str(liac_arff.dumps(document))


def write_arff(table: Dataset, path: StrPath) -> None:
    write_atomically(path, to_arff(table))


def _provenance(text: str) -> dict[str, str]:
    header = re.match(rf"\s*% {re.escape(_BANNER)}\s+((?:%.*\s+)*)", text)
    return dict(re.findall(r"% (\S+): (.*\S)", header[1])) if header else {}


def from_arff(text: str, name: str) -> Dataset:
    if not text.strip():
        raise InputError(f"{name} is empty. Give an ARFF file with a header and data.")
    reader = jvm.java_class("java.io.StringReader")(text)
    try:
        instances = jvm.java_class("weka.core.Instances")(reader)
    except jpype.JException as error:
        reason = re.sub(r", read Token\[(.*)\],", r" (at \1),", jvm.message_of(error))
        raise InputError(f"{name} is not valid ARFF: {reason}. Correct it there.") from error
    if instances.isEmpty():
        raise InputError(f"{name} has no rows after @data. Export it again.")
    table = from_instances(instances, name)
    if table.attributes[-1].kind != "nominal":
        raise InputError(
            f"{name}: the last attribute, {table.attributes[-1].name}, is taken as the class "
            "but is not nominal. Put the class last, declared like {TRUE,FALSE}."
        )
    return replace(table, provenance=_provenance(text))


def read_arff(path: StrPath) -> Dataset:
    data = read_bytes(path)
    text = decode(data, str(path))
    weka_reads_it = text.encode() == data  # Weka itself rejects a BOM or UTF-16
    return replace(
        from_arff(text, str(path)), path=Path(path).absolute() if weka_reads_it else None
    )


def exact_arff(table: Dataset) -> str:
    """Any table, even one with dates, weights or many decimals, as Weka itself writes it."""
    instances = to_instances(table)
    header = str(jvm.java_class("weka.core.Instances")(instances, 0).toString())
    return header + "".join(f"{row.toStringMaxDecimalDigits(30)}\n" for row in instances)


def file_for_weka(table: Dataset) -> Path:
    """An ARFF file that holds exactly this table: its own, or else one written to the cache."""
    if table.path:
        return table.path
    text = exact_arff(table)
    path = cache_folder("tables") / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.arff"
    write_atomically(path, text)
    return path
