"""Excel's workbooks."""

import io
import warnings
import zipfile
import zlib
from itertools import islice
from typing import Any

from rte_weka.data.formats.content import Content
from rte_weka.data.grid import from_grid
from rte_weka.data.layout import Layout
from rte_weka.data.records import SAMPLE_ROWS, Records, column_text
from rte_weka.support.errors import InputError


def _sheet(workbook: Any, name: str, layout: Layout) -> Any:
    sheets = {sheet.title: sheet for sheet in workbook.worksheets}
    tops = {}
    for title, sheet in sheets.items():
        sheet.reset_dimensions()  # some writers record a wrong size
        tops[title] = [column_text(row) for row in islice(sheet.values, SAMPLE_ROWS)]
    if layout.sheet:
        fitting = [title for title in sheets if title.casefold() == layout.sheet.casefold()]
    else:
        fitting = [title for title, top in tops.items() if any(map(layout.is_header, top))]
        fitting = fitting or [title for title, top in tops.items() if any(top)] or list(sheets)[:1]
    if len(fitting) != 1:
        raise InputError(f"{name} has the sheets {', '.join(sheets)}. Choose one with --sheet.")
    return sheets[fitting[0]]


def read_xlsx(content: Content, layout: Layout) -> Records:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content.data), read_only=True, data_only=True)
            rows = [column_text(row) for row in _sheet(book, content.name, layout).values]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(
            f"{content.name} is not a whole xlsx file, or is an older or locked kind of workbook. "
            "Save it as plain xlsx."
        ) from error
    return from_grid(content.name, rows, layout, padded=True)
