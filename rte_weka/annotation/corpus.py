"""Sentence pairs with the paper's four classes, from a pair file or from saved annotations."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from rte_weka.data.columns import Columns, find_columns
from rte_weka.data.corpora import read_corpus
from rte_weka.data.formats.detection import content, records_of
from rte_weka.data.labels import canonical, entailments, is_spelled_label, is_unlabelled
from rte_weka.data.layout import Layout, simplified
from rte_weka.data.loading import report_columns, unlabelled_pairs
from rte_weka.data.pairs import Pairs, from_rows, from_texts
from rte_weka.languages.text import is_in_another_script, words
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath, decode
from rte_weka.support.names import CORPORA

EQUAL, SECOND_ADDS, FIRST_ADDS, NO = CLASSES = ("X=Y", "X=X+Z", "X+Z=X+Y", "NO")
NEGATIVE = "negative"
"""The `kind` of a pair that `mine` labelled NO by its cosine, and that no person has judged."""

FORMAT, FORMAT_VERSION = "rte-weka-annotations", 1
MAX_SENTENCE_WORDS = 1000

Span: TypeAlias = tuple[int, int]


class Item(msgspec.Struct, frozen=True, gc=False):
    """One pair. Spans are [start, end) in characters of the sentences, which are kept as given."""

    id: str
    sentence1: str
    sentence2: str
    label: str | None = None
    first_spans: tuple[Span, ...] = ()
    second_spans: tuple[Span, ...] = ()
    kind: str | None = None
    cosine: float | None = None


@dataclass(frozen=True)
class Corpus:
    pairs: Pairs
    """Says where each item is."""
    items: Sequence[Item]

    def __post_init__(self) -> None:
        for index, item in enumerate(self.items):
            for side, sentence in (("first", item.sentence1), ("second", item.sentence2)):
                if is_in_another_script(sentence):
                    problem = "is in neither Bengali nor English. Translate it"
                elif (
                    len(sentence) > MAX_SENTENCE_WORDS and len(words(sentence)) > MAX_SENTENCE_WORDS
                ):
                    problem = f"is over the limit of {MAX_SENTENCE_WORDS} words. Split it"
                else:
                    continue
                raise InputError(f"{self.pairs.place(index)}: the {side} sentence {problem}.")

    @property
    def name(self) -> str:
        return self.pairs.name


def from_pairs(pairs: Sequence[Sequence[str]]) -> Corpus:
    checked = from_rows(pairs)
    return Corpus(checked, [Item(n, p[0], p[1]) for n, p in zip(checked.ids, pairs, strict=True)])


class _Version(msgspec.Struct):
    version: int


class _Annotations(_Version):
    pairs: list[Item]


def _from_annotations(text: str, name: str) -> Corpus:
    try:
        if (version := msgspec.json.decode(text, type=_Version).version) > FORMAT_VERSION:
            raise InputError(
                f"{name} has format version {version}, which is newer than this "
                "rte-weka. Upgrade it."
            )
        items = msgspec.json.decode(text, type=_Annotations).pairs
    except msgspec.DecodeError as error:
        raise InputError(
            f"{name} is damaged: {error}. Save it again from the annotation page."
        ) from error
    if not items:
        raise InputError(f"{name} has no pairs. Save it again from the annotation page.")
    pairs = from_texts([item.sentence1 for item in items], [item.sentence2 for item in items], name)
    for index, item in enumerate(items):
        sides = ((item.first_spans, item.sentence1), (item.second_spans, item.sentence2))
        inside = all(
            0 <= start < end <= len(sentence) for spans, sentence in sides for start, end in spans
        )
        if item.label not in (*CLASSES, None) or not inside:
            raise InputError(
                f"{pairs.place(index)} has an unknown label, or a span outside its "
                "sentence. Correct it."
            )
    return Corpus(pairs, items)


def _class_named(cell: str) -> str | None:
    """Spreadsheets and the paper also write X = Y, and YES (X=Y)."""
    spelled = re.sub(r"\s|^yes\s*\(|\)$", "", canonical(cell)).upper()
    return spelled if spelled in CLASSES else None


def _labels(columns: Columns, pairs: Pairs, layout: Layout) -> list[str | None]:
    cells = columns.cells("label") or [""] * len(pairs)
    named = {cell: _class_named(cell) for cell in dict.fromkeys(cells)}
    unnamed = [cell for cell, label in named.items() if label is None and not is_unlabelled(cell)]
    if set(named.values()) <= {NO, None}:
        names = columns.records.label_names.get(columns.title("label"), ())
        unnamed = [
            c
            for c in unnamed
            if not (is_spelled_label(c) or canonical(c) in "01" or names or layout.true_label)
        ]
        if not unnamed:  # two classes, where 1 is X=Y
            truths = entailments(cells, names, layout.true_label or "1", pairs.place)
            return [None if truth is None else EQUAL if truth else NO for truth in truths]
    for cell in unnamed:
        raise InputError(
            f"{pairs.place(cells.index(cell))}: the label {cell[:40]!r} is unknown. "
            f"Use {', '.join(CLASSES)}, or only 1 and 0."
        )
    return [named[cell] for cell in cells]


def _extra(columns: Columns, title: str) -> Sequence[str]:
    header = list(map(simplified, columns.records.header or ()))
    return (
        columns.records.columns[header.index(title)]
        if title in header
        else [""] * len(columns.records.rows)
    )


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def read_partial(source: StrPath, layout: Layout) -> Corpus:
    if source in CORPORA:
        records, layout = read_corpus(str(source)), Layout()
    else:
        data, name = content(source)
        if re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), data[:1000].replace(b"\0", b"")):
            return _from_annotations(decode(data, name), name)
        records = records_of(data, name, layout)
    columns = find_columns(records, layout)
    pairs = unlabelled_pairs(columns)
    labels = _labels(columns, pairs, layout)
    if source not in CORPORA:
        report_columns(columns, Counter(label or "unlabelled" for label in labels))
    rows = zip(
        pairs.ids,
        columns.cells("text") or (),
        columns.cells("hypothesis") or (),
        labels,
        _extra(columns, "kind"),
        _extra(columns, "cosine"),
        strict=True,
    )
    items = [
        Item(name, first, second, label, kind=kind.strip().lower() or None, cosine=_number(cosine))
        for name, first, second, label, kind, cosine in rows
    ]
    return Corpus(pairs, items)
