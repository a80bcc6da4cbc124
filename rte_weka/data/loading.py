"""From a file or a corpus name to pairs."""

import logging
from dataclasses import replace

from rte_weka.data.arrow import stripped
from rte_weka.data.columns import Columns, find_columns
from rte_weka.data.corpora import read_corpus
from rte_weka.data.formats.detection import read_records
from rte_weka.data.labels import entailments
from rte_weka.data.layout import Layout
from rte_weka.data.pairs import Pairs, tidied
from rte_weka.support.files import StrPath
from rte_weka.support.names import CORPORA
from rte_weka.support.progress import notices


def unlabelled_pairs(columns: Columns) -> Pairs:
    records, size = columns.records, len(columns.records.rows)
    ids, tasks = columns.cells("id"), columns.cells("task")
    pairs = Pairs(
        records.name,
        stripped(ids) if ids else list(map(str, range(1, size + 1))),
        columns.cells("text") or (),
        columns.cells("hypothesis") or (),
        [None] * size,
        [task.strip().upper() or None for task in tasks] if tasks else [None] * size,
        records.rows,
        records.row_unit,
    )
    return tidied(pairs)


def report_columns(columns: Columns, counts: dict[str, int]) -> None:
    notices.info(
        "%s: %s pairs. Text: %s; hypothesis: %s; label: %s (%s).",
        columns.records.name,
        f"{len(columns.records.rows):,}",
        *map(columns.title, ("text", "hypothesis", "label")),
        ", ".join(f"{count:,} {label}" for label, count in counts.items() if count),
    )


def read_pairs(source: StrPath, layout: Layout | None = None) -> Pairs:
    """Read a corpus by name, a pair file in any supported format, or "-" for standard input."""
    is_corpus = source in CORPORA
    layout = Layout() if is_corpus or layout is None else layout
    records = read_corpus(str(source)) if is_corpus else read_records(source, layout)
    columns = find_columns(records, layout)
    pairs = unlabelled_pairs(columns)
    if cells := columns.cells("label"):
        names = records.label_names.get(columns.title("label"), ())
        pairs = replace(pairs, labels=entailments(cells, names, layout.true_label, pairs.place))
    if not is_corpus and notices.isEnabledFor(logging.INFO):
        kinds = {"entailment": True, "not entailment": False, "unlabelled": None}
        report_columns(columns, {kind: pairs.labels.count(label) for kind, label in kinds.items()})
    return pairs
