"""Columns that stay in Arrow until they are used, and Arrow's reader for large, regular CSV."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, overload

import numpy as np

from rte_weka.support.files import Content

T = TypeVar("T")

_FEW_DISTINCT = 20
_BYTES_PER_COUNT = 1 << 18  # small enough to stay in the processor's cache


class ArrowColumn(Sequence[str]):
    """Making Python strings of a large column takes longer than reading it."""

    def __init__(self, strings: Any, strips: bool = False) -> None:
        self._strings, self._strips = strings, strips

    def _python(self, strings: Any) -> list[str]:
        listed: list[str] = strings.to_pylist()
        return list(map(str.strip, listed)) if self._strips else listed

    @cached_property
    def _encoded(self) -> Any:
        return self._strings.dictionary_encode().combine_chunks()

    def distinct(self) -> list[str]:
        return self._python(self._encoded.dictionary)

    def _spread(self, values: Sequence[T]) -> list[T]:
        """From a value for each distinct cell to one for each row."""
        codes = np.from_dlpack(self._encoded.indices).astype(np.intp)
        spread: list[T] = np.array(values, object)[codes].tolist()
        return spread

    def translated(self, lookup: Mapping[str, T]) -> list[T]:
        return self._spread([lookup[cell] for cell in self.distinct()])

    @cached_property
    def _listed(self) -> list[str]:
        if len(set(self[:1000])) > _FEW_DISTINCT:
            return self._python(self._strings)
        return self._spread(self.distinct())

    def __len__(self) -> int:
        return len(self._strings)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return self._python(self._strings[index])
        return self._listed[index]

    def holds(self, cell: str) -> bool:
        from pyarrow import compute

        return bool(compute.any(compute.equal(self._strings, cell)).as_py())

    @cached_property
    def _lengths(self) -> dict[str, int]:
        from pyarrow import compute

        return dict(compute.min_max(compute.binary_length(self._strings)).as_py())

    def most_bytes(self) -> int:
        return self._lengths["max"]

    def has_blank(self) -> bool:
        from pyarrow import compute

        spaces = compute.utf8_is_space(self._strings)
        return not self._lengths["min"] or bool(compute.any(spaces).as_py())

    def stripped(self) -> "ArrowColumn":
        return ArrowColumn(self._strings, strips=True)


def stripped(cells: Sequence[str]) -> Sequence[str]:
    return cells.stripped() if isinstance(cells, ArrowColumn) else list(map(str.strip, cells))


def distinct(cells: Sequence[str]) -> list[str]:
    """In the order that they first appear."""
    return list(dict.fromkeys(cells.distinct() if isinstance(cells, ArrowColumn) else cells))


def translated(cells: Sequence[str], lookup: Mapping[str, T]) -> list[T]:
    if isinstance(cells, ArrowColumn):
        return cells.translated(lookup)
    return list(map(lookup.__getitem__, cells))


def _line_count(data: Content, end: int) -> int:
    values = np.frombuffer(data, np.uint8, end)
    parts = (values[start : start + _BYTES_PER_COUNT] for start in range(0, end, _BYTES_PER_COUNT))
    return 1 + sum(int(np.count_nonzero(part == ord("\n"))) for part in parts)


def read_regular(
    data: Content, separator: str, quoted: bool, skipped: int, width: int
) -> list[ArrowColumn] | None:
    """The columns, if the file is UTF-8 with one whole row on each line after `skipped` lines."""
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    names, end = list(map(str, range(width))), len(data) - (data[-1:] == b"\n")
    last_line = data[data.rfind(b"\n", 0, end) + 1 :].decode(errors="replace")
    try:
        if quoted:  # Arrow accepts a file that is cut off inside quotes
            next(csv.reader([last_line], delimiter=separator, strict=True))
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(skip_rows=skipped, column_names=names),
            arrow_csv.ParseOptions(
                delimiter=separator, quote_char='"' if quoted else False, ignore_empty_lines=False
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except (pa.ArrowInvalid, csv.Error):
        return None
    if skipped + len(table) != _line_count(data, end):
        return None
    return list(map(ArrowColumn, table.columns))
