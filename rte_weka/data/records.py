"""Any file's cells as columns of text, before their roles are known."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TypeAlias

from rte_weka.data.labels import looks_like_label
from rte_weka.data.layout import USUAL_NAMES, Layout, simplified
from rte_weka.support.errors import InputError
from rte_weka.support.progress import notices

Row: TypeAlias = tuple[str, ...]

SAMPLE_ROWS = 100


@dataclass(frozen=True)
class Records:
    name: str
    header: Sequence[str] | None
    columns: Sequence[Sequence[str]]
    rows: Sequence[int]
    row_unit: str
    label_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By column name: what the file's metadata says that its integers stand for."""


def cell_text(value: object) -> str:
    """A typed cell as a CSV file would spell it."""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def column_text(values: Sequence[object]) -> list[str]:
    return [value if type(value) is str else cell_text(value) for value in values]


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _is_unusual_header(rows: Sequence[Row]) -> bool:
    first, below = [cell.strip() for cell in rows[0]], rows[1:SAMPLE_ROWS]
    if any(
        simplified(cell) in USUAL_NAMES["label"] and not looks_like_label(cell) for cell in first
    ):
        return True
    if any(looks_like_label(cell) or cell.isdigit() for cell in first):
        return False
    over_labels = any(
        cell and below and all(looks_like_label(row[i]) for row in below if i < len(row))
        for i, cell in enumerate(first)
    )
    return all(len(cell.split()) < (4 if over_labels else 2) for cell in first)


def _top(rows: Sequence[Row], layout: Layout) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether it starts with a header."""
    sample = rows[:SAMPLE_ROWS]
    for index, row in enumerate(sample):
        if layout.is_header(row):
            return index, True
    start = next((index for index, row in enumerate(sample) if _filled(row) > 1), 0)
    return start, _is_unusual_header(rows[start : start + SAMPLE_ROWS])


def _fitted(row: Row, width: int, place: str) -> Row:
    if len(row) < width or _filled(row[width:]):
        raise InputError(
            f"{place} has {len(row)} fields where {width} are expected. Put quotes around a field "
            "that holds the separator, or complete the row if the file was cut short."
        )
    return row[:width]


def _without_trailing_blanks(row: Row) -> Row:
    return row[: max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)]


def from_rows(name: str, grid: Iterable[Row], layout: Layout, padded: bool = False) -> Records:
    """From a spreadsheet's rows. `padded` says that short rows only omit empty cells."""
    rows = list(grid)
    numbers: Sequence[int] = range(1, len(rows) + 1)
    if not all(row and row[0].strip() for row in rows):
        numbers = [number for number, row in enumerate(rows, 1) if "".join(row).strip()]
        rows = [rows[number - 1] for number in numbers]
    if not rows:
        raise InputError(f"{name} is empty. Give a file with a pair in each row.")
    start, has_header = _top(rows, layout)
    if start:
        notices.info("%s: skipped %d row(s) above the table.", name, start)
    header = _without_trailing_blanks(rows[start]) if has_header else None
    rows, numbers = rows[start + has_header :], numbers[start + has_header :]
    if header and header in rows:  # files that were joined end to end
        numbers = [number for number, row in zip(numbers, rows, strict=True) if row != header]
        rows = [row for row in rows if row != header]
        notices.info("%s: skipped repeats of the header.", name)
    widths = Counter(map(len, rows))
    width = len(header) if header else max(widths) if padded else widths.most_common(1)[0][0]
    if set(widths) != {width}:
        rows = [
            _fitted(row + ("",) * (width - len(row)) * padded, width, f"{name}, row {number}")
            for number, row in zip(numbers, rows, strict=True)
        ]
    columns = [list(map(itemgetter(i), rows)) for i in range(width)]
    return Records(name, header, columns, numbers, "row")
