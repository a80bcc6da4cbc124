"""Any file's cells as columns, before their roles are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from rte_weka.support.errors import InputError

SAMPLE_ROWS = 100


def cell_text(value: object) -> str:
    """A typed cell as a CSV file would spell it. Several sentences in a list make one text."""
    if isinstance(value, list | dict):
        return " ".join(value) if type(value) is list and set(map(type, value)) == {str} else ""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def column_text(values: Sequence[object]) -> list[str]:
    return [value if type(value) is str else cell_text(value) for value in values]


@dataclass(frozen=True)
class Records:
    name: str
    header: Sequence[str] | None
    columns: Sequence[Sequence[Any]]
    rows: Sequence[int]
    """Each record's position in its source, counted in `row_unit`."""
    row_unit: str = "row"
    problems: Mapping[int, str] = field(default_factory=dict)
    """By index: why a record, whose cells are then empty, could not be read."""
    label_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By column name: what the file's metadata says that its integers stand for."""

    def title(self, index: int) -> str:
        return (self.header[index].strip() if self.header else "") or f"column {index + 1}"

    def cells(self, index: int, most: int | None = None) -> list[str]:
        return column_text(self.columns[index][:most])


def from_objects(name: str, objects: Sequence[Any], rows: Sequence[int], unit: str) -> Records:
    """From a mapping for each record. An error in a mapping's place says why it is absent."""
    problems = {
        index: str(item)
        if isinstance(item, InputError)
        else "it is not an object. Give one for each pair"
        for index, item in enumerate(objects)
        if not isinstance(item, Mapping)
    }
    if problems:
        objects = [{} if index in problems else item for index, item in enumerate(objects)]
    header = list(dict.fromkeys(chain.from_iterable(objects)))
    columns = [[item.get(key) for item in objects] for key in header]
    return Records(name, list(map(str, header)), columns, rows, unit, problems)
