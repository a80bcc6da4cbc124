"""The XML of the RTE challenges, and of the Excitement platform."""

import io
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from rte_weka.data.records import Records
from rte_weka.support.errors import InputError

MAX_DEPTH = 100

_FIELDS = {
    "id": ("id",),
    "t": ("t", "text", "premise"),
    "h": ("h", "hypothesis"),
    "label": ("entailment", "value", "label"),
    "task": ("task",),
}


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _fields(pair: Element) -> dict[str, str]:
    fields = {_local(key): value for key, value in pair.attrib.items()}
    for child in pair:
        # A second <t> continues the text.
        name, text = _local(child.tag), "".join(child.itertext())
        fields[name] = f"{fields[name]} {text}" if name in fields else text
    return fields


def read_xml(text: str, name: str) -> Records:
    pairs, depth = [], 0
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text.lstrip()), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise InputError(f"{name} is nested over {MAX_DEPTH} deep. Give RTE's flat XML.")
            if event == "end" and _local(element.tag) == "pair":
                pairs.append(_fields(element))
                element.clear()
    except ElementTree.ParseError as error:
        raise InputError(
            f"{name} is not well-formed XML: {error}. Correct it there, or get the whole file if "
            "it was cut short."
        ) from error
    except DefusedXmlException as error:
        raise InputError(
            f"{name} declares entities, which are never loaded. Write them out."
        ) from error
    if not pairs:
        raise InputError(f"{name} has no <pair> elements. Give each pair one, with <t> and <h>.")
    columns = {
        role: [next((pair[key] for key in keys if key in pair), "") for pair in pairs]
        for role, keys in _FIELDS.items()
    }
    for key in sorted({key for pair in pairs for key in pair}.difference(*_FIELDS.values())):
        columns[key] = [pair.get(key, "") for pair in pairs]
    return Records(name, list(columns), list(columns.values()), range(1, len(pairs) + 1), "pair")
