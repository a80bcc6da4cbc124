"""JSON and JSON Lines."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import Any

from rte_weka.data.layout import Layout
from rte_weka.data.records import Records, column_text, from_rows
from rte_weka.support.errors import InputError


def _parsed(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(
            f"{name}, line {line} is not valid JSON: {getattr(error, 'msg', error)}. "
            "Correct it, or get the whole file if it was cut short."
        ) from error
    except RecursionError as error:
        raise InputError(
            f"{name}, line {first_line} is nested too deeply. Give one flat object for each pair."
        ) from error


def _from_objects(name: str, objects: list[Any], rows: Sequence[int], unit: str) -> Records:
    for row, item in zip(rows, objects, strict=True):
        if not isinstance(item, dict):
            raise InputError(f"{name}, {unit} {row} is not an object. Give one for each pair.")
    header = list(dict.fromkeys(chain.from_iterable(objects)))
    columns = {key: [item.get(key) for item in objects] for key in header}
    return _from_columns(name, columns, rows, unit)


def _from_columns(
    name: str, columns: dict[str, list[Any]], rows: Sequence[int], unit: str
) -> Records:
    # A list or object is never a sentence or a label, so it counts as an empty cell.
    cells = [
        column_text([None if type(value) in (list, dict) else value for value in column])
        for column in columns.values()
    ]
    return Records(name, list(columns), cells, rows, unit)


def _from_document(name: str, document: Any, layout: Layout) -> Records:
    if isinstance(document, dict):
        values = list(document.values())
        tables = [v for v in values if isinstance(v, list) and v and isinstance(v[0], dict | list)]
        if len(tables) > 1:
            raise InputError(
                f"{name} holds several lists of pairs. Save each as a file of its own."
            )
        if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
            document = [document["columns"], *document["data"]]
        elif tables and not layout.is_header(list(document)):
            document = tables[0]
        elif values and all(isinstance(value, list | dict) for value in values):
            return _from_nested(name, document, layout)
        else:
            document = [document]
    if not isinstance(document, list):
        raise InputError(f"{name} holds no list of pairs. Give one object for each pair.")
    if document and all(isinstance(item, list) for item in document):
        return from_rows(name, (tuple(column_text(item)) for item in document), layout)
    return _from_objects(name, document, range(1, len(document) + 1), "record")


def _from_nested(name: str, document: dict[str, Any], layout: Layout) -> Records:
    """Pairs keyed by id, or columns as pandas and Hugging Face write them."""
    first = next(iter(document.values()))
    if isinstance(first, dict) and layout.is_header(list(first)):
        objects = [
            {"id": key, **item} if isinstance(item, dict) else item
            for key, item in document.items()
        ]
        return _from_objects(name, objects, range(1, len(objects) + 1), "record")
    if len(set(map(len, document.values()))) > 1:
        raise InputError(f"{name} has columns of different lengths. Give each one value per pair.")
    columns = {
        key: [cells.get(row) for row in map(str, first)] if isinstance(cells, dict) else cells
        for key, cells in document.items()
    }
    return _from_columns(name, columns, range(1, len(first) + 1), "record")


def _starts_with_a_whole_value(lines: list[str]) -> bool:
    return (
        len(lines) > 1 and lines[0].rstrip().endswith(("}", "]")) and lines[1].lstrip()[0] in "{["
    )


def read_json(text: str, name: str, layout: Layout) -> Records:
    numbered = {
        number: line
        for number, line in enumerate(text.split("\n" if "\n" in text else "\r"), 1)
        if line.strip()
    }
    lines = list(numbered.values())
    if not _starts_with_a_whole_value(lines):
        return _from_document(name, _parsed(text, name), layout)
    objects = [_parsed(line, name, number) for number, line in numbered.items()]
    return _from_objects(name, objects, list(numbered), "line")
