"""Pairs that a Python caller holds: a data frame, or rows."""

from collections.abc import Mapping, Sized
from typing import Any

from rte_weka.data.frames import is_data_frame
from rte_weka.data.records import Records, from_objects
from rte_weka.support.errors import InputError

NAME = "Input"
_ROW = ("text", "hypothesis", "label")


def _from_frame(frame: Any) -> Records:
    header = list(map(str, frame.columns))
    if header in (["0", "1"], ["0", "1", "2"]):  # made from rows
        header = list(_ROW[: len(header)])
    series = [frame.iloc[:, index] for index in range(len(header))]
    columns = [cells.astype(object).where(cells.notna(), None).tolist() for cells in series]
    return Records(NAME, header, columns, range(1, len(frame) + 1))


def _named(row: Any) -> Any:
    if hasattr(row, "_asdict") or isinstance(row, Mapping):
        return row._asdict() if hasattr(row, "_asdict") else row
    if isinstance(row, str) or not isinstance(row, Sized) or len(row) not in (2, 3):
        return InputError("it is no (text, hypothesis). Give two strings, and any label third")
    return dict(zip(_ROW, row, strict=False))  # type: ignore[call-overload]


def read_in_memory(source: Any) -> Records:
    if is_data_frame(source):
        return _from_frame(source)
    try:
        rows = list(map(_named, source))
    except TypeError as error:
        raise InputError(
            f"A {type(source).__name__} is not pairs. Give a file, a data frame or a list of rows."
        ) from error
    return from_objects(NAME, rows, range(1, len(rows) + 1), "pair")
