"""The compressed formats: Parquet and xlsx."""

import io
import json
import warnings
import zipfile
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import Any

from rte_weka.data.arrow import ArrowColumn
from rte_weka.data.layout import Layout
from rte_weka.data.records import SAMPLE_ROWS, Records, column_text, from_rows
from rte_weka.support.errors import InputError
from rte_weka.support.files import MAX_FILE_BYTES, Content

MAX_PARQUET_ROWS = 10_000_000
_ROWS_PER_BATCH = 8192


def _damaged(name: str, kind: str) -> InputError:
    return InputError(f"{name} is not a whole {kind} file. Save or download it again.")


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to over the limit of 1 GiB or {MAX_PARQUET_ROWS:,} rows. "
        "Split it into smaller files."
    )


def _label_names(metadata: dict[bytes, bytes] | None) -> dict[str, list[str]]:
    """What Hugging Face's datasets library records about its integer labels."""
    info = json.loads((metadata or {}).get(b"huggingface", "{}")).get("info", {})
    features = info.get("features", {}).items()
    return {
        name: kind["names"] for name, kind in features if isinstance(kind, dict) and "names" in kind
    }


def _cells(column: Any) -> Sequence[str]:
    import pyarrow as pa

    if pa.types.is_nested(column.type) or column.null_count == len(column):
        return [""] * len(column)
    return ArrowColumn(column.cast(pa.large_string()).fill_null(""))


def read_parquet(data: Content, name: str) -> Records:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        file, batches, size = parquet.ParquetFile(pa.BufferReader(data)), [], 0
        # Only unpacking shows the true size, as a repeated text is stored once.
        for batch in file.iter_batches(_ROWS_PER_BATCH):
            batches.append(batch)
            size += batch.nbytes
            if size > MAX_FILE_BYTES or file.metadata.num_rows > MAX_PARQUET_ROWS:
                raise _too_large(name)
        table = pa.Table.from_batches(batches, file.schema_arrow)
        names = _label_names(table.schema.metadata)
        columns = [_cells(column) for column in table.columns]
    except (pa.ArrowException, OSError, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise _damaged(name, "Parquet") from error
    return Records(name, table.column_names, columns, range(1, len(table) + 1), "row", names)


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


def read_xlsx(data: bytes, name: str, layout: Layout) -> Records:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise _too_large(name)
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            rows = [tuple(column_text(row)) for row in _sheet(workbook, name, layout).values]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError, ValueError) as error:
        raise _damaged(name, "xlsx") from error
    return from_rows(name, rows, layout, padded=True)
