"""Rows of named cells as CSV, TSV, JSON Lines, JSON or xlsx. A user's text stays text."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from rte_weka.render.table import to_csv, to_json
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath, write_atomically

_XLSX_ROWS, _XLSX_CHARACTERS = 1_048_575, 32_767


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Sequence[Mapping[str, object]]
    """At least one, all with the same keys."""


def _text(cell: object) -> str:
    return (
        cell
        if isinstance(cell, str)
        else ""
        if cell is None
        else msgspec.json.encode(cell).decode()
    )


def as_csv(sheet: Sheet, separator: str = ",") -> str:
    return to_csv(
        [list(sheet.rows[0]), *(list(map(_text, row.values())) for row in sheet.rows)], separator
    )


def _as_xlsx(sheet: Sheet) -> bytes:
    import xlsxwriter

    longest = max(len(cell) for row in sheet.rows for cell in map(_text, row.values()))
    if len(sheet.rows) > _XLSX_ROWS or longest > _XLSX_CHARACTERS:
        raise InputError("The result has more rows, or a longer text, than xlsx holds. Write .csv.")
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"constant_memory": True}) as workbook:
        page = workbook.add_worksheet(sheet.name)
        page.write_row(0, 0, list(sheet.rows[0]))
        for number, row in enumerate(sheet.rows, 1):
            for column, cell in enumerate(row.values()):
                if isinstance(cell, int | float):
                    page.write(number, column, cell)
                elif cell is not None:  # `write` would make formulas and links of some strings
                    page.write_string(number, column, _text(cell))
    return packed.getvalue()


_WRITERS: dict[str, Callable[[Sheet], str | bytes]] = {
    ".csv": as_csv,
    ".tsv": partial(as_csv, separator="\t"),
    ".jsonl": lambda sheet: msgspec.json.Encoder().encode_lines(sheet.rows),
    ".json": lambda sheet: to_json({sheet.name: sheet.rows}) + "\n",
    ".xlsx": _as_xlsx,
}


def writer_for(path: StrPath) -> Callable[[Sheet], str | bytes]:
    if writer := _WRITERS.get(Path(path).suffix.lower()):
        return writer
    raise InputError(f"Cannot tell a format from the name {path}. End it in {', '.join(_WRITERS)}.")


def write_sheet(sheet: Sheet, path: StrPath) -> None:
    write_atomically(path, writer_for(path)(sheet))
