"""From a file, a corpus name, a data frame or rows to pairs."""

import os
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from rte_weka.data.columns import NO_COLUMN, find_columns, mostly
from rte_weka.data.formats.content import Content, load
from rte_weka.data.formats.detection import read_records
from rte_weka.data.formats.in_memory import read_in_memory
from rte_weka.data.labels import is_spelled_label, read_labels
from rte_weka.data.layout import Layout
from rte_weka.data.pairs import Pairs, unusable_texts, with_input_columns
from rte_weka.data.records import Records
from rte_weka.data.schemes import TWO_WAY, LabelScheme
from rte_weka.support import resources
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath
from rte_weka.support.names import CORPORA
from rte_weka.support.progress import notices

PairsLike: TypeAlias = StrPath | Pairs | Iterable[Any]
"""A file, a corpus name, "-" for standard input, pairs, a data frame, or rows."""


def _pairs(
    records: Records, layout: Layout, scheme: LabelScheme, by_position: bool
) -> tuple[Pairs, str]:
    """The pairs, and a line that says how they were read."""
    size, numbers = len(records.rows), list(map(str, range(1, len(records.rows) + 1)))
    if not size:
        raise InputError(f"{records.name} has no pairs. Give it a pair in each row.")
    blank = [""] * size
    bare = Pairs(records.name, numbers, blank, blank, [None] * size, records.rows, records.row_unit)
    if len(records.problems) == size:
        bare.without_bad_rows(records.problems)
    roles = find_columns(records, layout, by_position=by_position)
    cells = {role: records.cells(index) for role, index in roles.items()}
    titles = {role: records.title(index) for role, index in roles.items()}
    others = [
        i for i in range(len(records.columns)) if i not in roles.values() or i == roles.get("task")
    ]
    columns: dict[str, Any] = {}
    for index in others:  # two may have one name
        columns = with_input_columns(columns, {records.title(index): records.columns[index]})
    pairs = replace(
        bare,
        ids=list(map(str.strip, cells["id"])) if "id" in cells else numbers,
        given_texts=cells["text"],
        given_hypotheses=cells["hypothesis"],
        gold=cells.get("label", blank),  # as cells, until the bad rows are gone
        columns=columns,
        skips_bad_rows=layout.skip_bad_rows,
        has_ids="id" in roles,
    )
    pairs = pairs.without_bad_rows(unusable_texts(pairs) | dict(records.problems))
    names = records.label_names.get(titles.get("label", ""), ())
    labels = read_labels(pairs.gold, names, scheme, layout, pairs.place)  # type: ignore[arg-type]
    summary = (
        f"{len(pairs):,} pairs. Text: {titles['text']}; hypothesis: {titles['hypothesis']}; "
        f"label: {titles.get('label', NO_COLUMN)} ({labels.summary})."
    )
    if "label" not in roles and not layout.label_column:
        for index in mostly(records, others, is_spelled_label)[:1]:
            summary += f" If {records.title(index)} holds labels, say so with --label-column."
    return replace(pairs, gold=labels.gold, scheme=labels.scheme), summary


def pairs_in(content: Content, layout: Layout, scheme: LabelScheme = TWO_WAY) -> Pairs:
    records = read_records(content, layout)
    pairs, summary = _pairs(records, layout, layout.scheme(scheme), by_position=bool(layout.header))
    encoding = f" Encoding: {content.encoding}." if content.encoding else ""
    notices.info("%s: %s%s", pairs.name, summary, encoding)
    return pairs


def _corpus_content(name: str) -> Content:
    if name == "rte2-dev":  # NLTK's package holds only half of it
        return Content(name, resources.obtain(resources.RTE2_DEV).read_bytes())
    with zipfile.ZipFile(resources.obtain(resources.RTE)) as archive:
        return Content(name, archive.read(f"rte/{name.replace('-', '_')}.xml"))


def corpus_scheme(name: str, layout: Layout, default: LabelScheme) -> LabelScheme:
    """A corpus is two-way, and so fits a scheme that has a positive and a negative class."""
    scheme = layout.scheme(default)
    if scheme.negative and scheme.positive:
        return scheme
    if layout.labels and scheme.classes:
        raise InputError(f"{name} has two-way labels only. Drop --labels {scheme.name}.")
    return TWO_WAY


def _corpus(name: str, scheme: LabelScheme) -> Pairs:
    pairs, _ = _pairs(read_records(_corpus_content(name), Layout()), Layout(), TWO_WAY, False)
    if scheme.classes == TWO_WAY.classes:
        return pairs
    notices.info(
        "%s: entailment is read as %s, and the rest as %s.", name, scheme.positive, scheme.negative
    )
    gold = [scheme.positive if label else scheme.negative for label in pairs.labels]
    return replace(pairs, gold=gold, scheme=scheme)


def is_corpus(source: object) -> bool:
    return isinstance(source, str) and source in CORPORA


def read_pairs(
    source: PairsLike, layout: Layout | None = None, default_labels: LabelScheme = TWO_WAY
) -> Pairs:
    """Read a pair file, a corpus by name, "-" for standard input, a data frame, or rows."""
    layout = layout or Layout()
    if isinstance(source, Pairs):
        return source
    if is_corpus(source):
        return _corpus(str(source), corpus_scheme(str(source), layout, default_labels))
    if isinstance(source, str | os.PathLike):
        return pairs_in(load(source, layout.encoding), layout, default_labels)
    return _pairs(read_in_memory(source), layout, layout.scheme(default_labels), True)[0]
