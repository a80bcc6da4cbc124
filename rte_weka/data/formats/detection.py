"""Telling a file's format, by its first bytes and then by its name."""

import re
import sys
from pathlib import Path

from rte_weka.data.formats.delimited import read_delimited, read_large_delimited
from rte_weka.data.formats.json_files import read_json
from rte_weka.data.formats.packed import read_parquet, read_xlsx
from rte_weka.data.formats.xml_files import read_xml
from rte_weka.data.layout import Layout
from rte_weka.data.records import Records
from rte_weka.support.errors import InputError
from rte_weka.support.files import MAX_FILE_BYTES, Content, StrPath, decode, read_content

STANDARD_INPUT = "-"

_LARGE_BYTES = 4 << 20  # below this, loading Arrow costs more than it saves
_OTHER_FORMATS = {
    b"\x1f\x8b": "is compressed. Unpack it first.",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as plain xlsx.",
}


def content(source: StrPath) -> tuple[Content, str]:
    if source != STANDARD_INPUT:
        return read_content(source, _LARGE_BYTES), str(source)
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError("Standard input is over the limit of 1 GiB. Split it into smaller parts.")
    return data, "Standard input"


def read_records(source: StrPath, layout: Layout) -> Records:
    return records_of(*content(source), layout)


def records_of(data: Content, name: str, layout: Layout) -> Records:
    start = data[:4]
    if start == b"PAR1":
        return read_parquet(data, name)
    if start == b"PK\x03\x04":
        return read_xlsx(bytes(data), name, layout)
    for magic, problem in _OTHER_FORMATS.items():
        if start.startswith(magic):
            raise InputError(f"{name} {problem}")
    is_delimited = Path(name).suffix.lower() in (".csv", ".tsv")
    is_large = len(data) > _LARGE_BYTES and (is_delimited or start[:1].isalpha())
    if is_large and (records := read_large_delimited(data, name, layout)):
        return records
    text = decode(data, name)
    if re.match(r"(\s*%.*\n)*+\s*@relation\s", text, re.IGNORECASE):
        raise InputError(
            f"{name} holds ARFF features, not sentences. Give the pair file, or where features "
            "are enough, a file whose name ends in .arff."
        )
    if not is_delimited:
        if re.match(r"\s*<[?!\w]", text):
            return read_xml(text, name)
        is_json = Path(name).suffix.lower() in (".json", ".jsonl")
        if is_json or re.match(r'\s*(\{|\[\s*([{\["\]]|$))', text):
            return read_json(text, name, layout)
    return read_delimited(text, name, layout)
