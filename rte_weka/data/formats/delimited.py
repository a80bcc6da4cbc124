"""CSV and TSV, with the separator and the quoting that the file itself shows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from rte_weka.data.arrow import read_regular
from rte_weka.data.layout import Layout
from rte_weka.data.records import SAMPLE_ROWS, Records, Row, from_rows
from rte_weka.support.errors import InputError
from rte_weka.support.files import Content

_SEPARATORS = "\t;|,"  # where they fit equally, the rarest in prose is the separator
_SAMPLE_CHARACTERS = 1 << 18
# True of a CSV writer's output, and of almost no file whose quotes are plain text.
_ONLY_WHOLE_FIELDS_QUOTED = re.compile(r'(?:[^"]++|(?<![^\t\r\n])"(?:[^"]++|"")*+"(?![^\t\r\n]))*+')


def _separator(text: str, layout: Layout) -> str:
    def fit(separator: str) -> tuple[bool, float]:
        lines = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
        try:
            rows = [
                row for row in islice(csv.reader(lines, delimiter=separator), SAMPLE_ROWS) if row
            ]
        except csv.Error:
            rows = []
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return any(map(layout.is_header, rows)), max(widths.values(), default=0) / (len(rows) or 1)

    return max(_SEPARATORS, key=fit)


def _rows(text: str, name: str, separator: str, quoted: bool) -> list[Row]:
    first_line = text[: text.find("\n")]
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=first_line.count(separator) == first_line.count(f"{separator} "),
        strict=True,
    )
    rows: list[Row] = []
    try:
        rows.extend(map(tuple, reader))
    except csv.Error as error:
        raise InputError(
            f"{name}, row {len(rows) + 1}: {error}. Close the quote or double a quote inside a "
            "field, shorten the field, or get the whole file if it was cut short."
        ) from error
    return rows


def _tab_rows(text: str, name: str) -> list[Row]:
    """GLUE's quotes are part of the text. Hugging Face's, on the same pairs, are CSV quoting."""
    if '"' in text and _ONLY_WHOLE_FIELDS_QUOTED.fullmatch(text):
        quoted = _rows(text, name, "\t", quoted=True)
        if len(quoted) >= text.count("\n"):
            return quoted
        # Either fields hold line breaks, or two stray quotes have swallowed the rows between.
        plain = _rows(text, name, "\t", quoted=False)
        return plain if len(set(map(len, plain)) - {0}) == 1 else quoted
    return _rows(text, name, "\t", quoted=False)


def read_delimited(text: str, name: str, layout: Layout) -> Records:
    separator = _separator(text, layout)
    rows = _tab_rows(text, name) if separator == "\t" else _rows(text, name, separator, True)
    return from_rows(name, rows, layout)


def read_large_delimited(data: Content, name: str, layout: Layout) -> Records | None:
    """The same result from Arrow, with the dialect and header that the file's start shows.

    None where anything is irregular, as only `read_delimited` can say what and where.
    """
    start = data[: data.rfind(b"\n", 0, _SAMPLE_CHARACTERS) + 1].decode("utf-8-sig", "replace")
    separator = _separator(start, layout)
    quoted = separator != "\t" or bool(_ONLY_WHOLE_FIELDS_QUOTED.fullmatch(start))
    if separator == "\t" and quoted and '""' not in start and data.find(b'"', 0) >= 0:
        return None  # the start does not show which kind of quotes these are
    try:
        rows = _rows(start, name, separator, quoted)
    except InputError:
        return None
    if not (rows and layout.is_header(rows[0])) or any(cell[:1] == " " for cell in rows[0]):
        return None
    columns = read_regular(data, separator, quoted, skipped=1, width=len(rows[0]))
    if not columns or columns[0].has_blank() or columns[0].holds(rows[0][0]):
        return None  # it may have empty rows, or repeat its header
    return Records(name, rows[0], columns, range(2, len(columns[0]) + 2), "row")
