"""Pairs with their labels and shared spans, from a pair file or from saved annotations."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import msgspec

from rte_weka.data.columns import called
from rte_weka.data.formats.content import Content, load
from rte_weka.data.layout import Layout
from rte_weka.data.loading import PairsLike, is_corpus, pairs_in, read_pairs
from rte_weka.data.pairs import Pairs
from rte_weka.data.records import column_text
from rte_weka.data.schemes import PARTIAL
from rte_weka.support.errors import InputError

NEGATIVE = "negative"
"""The `kind` of a pair that `mine` labelled NO by its cosine, and that no person has judged."""

FORMAT, FORMAT_VERSION = "rte-weka-annotations", 1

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


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


@dataclass(frozen=True, repr=False)
class Corpus:
    """`items`, each with its label and spans, and the same as `pairs` for any other function."""

    pairs: Pairs
    saved: Sequence[Item] = ()

    def __repr__(self) -> str:
        return f"<Corpus of {self.name}: {len(self.pairs):,} pairs>"

    @property
    def name(self) -> str:
        return self.pairs.name

    def _column(self, name: str) -> list[str]:
        found = called(list(self.pairs.columns), name)
        columns = list(self.pairs.columns.values())
        return column_text(columns[found[0]]) if found else [""] * len(self.pairs)

    @cached_property
    def items(self) -> Sequence[Item]:
        pairs = self.pairs
        columns = pairs.ids, pairs.given_texts, pairs.given_hypotheses, pairs.gold
        return self.saved or [
            Item(name, first, second, label, (), (), kind.strip().lower() or None, _number(cosine))
            for name, first, second, label, kind, cosine in zip(
                *columns, self._column("kind"), self._column("cosine"), strict=True
            )
        ]

    def to_frame(self) -> Any:
        return self.pairs.to_frame()


class _Version(msgspec.Struct):
    version: int


class _Annotations(_Version):
    pairs: list[Item]


def _saved_items(content: Content) -> list[Item]:
    name = content.name
    try:
        if (version := msgspec.json.decode(content.text, type=_Version).version) > FORMAT_VERSION:
            raise InputError(
                f"{name} has format version {version}, which is newer than this "
                "rte-weka. Upgrade it."
            )
        items = msgspec.json.decode(content.text, type=_Annotations).pairs
    except msgspec.DecodeError as error:
        raise InputError(f"{name} is damaged: {error}. Save it again from the page.") from error
    for number, item in enumerate(items, 1):
        sides = ((item.first_spans, item.sentence1), (item.second_spans, item.sentence2))
        if not all(0 <= start < end <= len(text) for spans, text in sides for start, end in spans):
            raise InputError(f"{name}, pair {number} has a span outside its sentence. Correct it.")
    return items


def read_corpus(source: PairsLike | Corpus, layout: Layout) -> Corpus:
    if isinstance(source, Corpus):
        return source
    if not isinstance(source, str | os.PathLike) or is_corpus(source):
        return Corpus(read_pairs(source, layout, PARTIAL))
    content = load(source, layout.encoding)
    start = content.data[:1000].replace(b"\0", b"")
    if re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), start):
        saved = _saved_items(content)
        return Corpus(pairs_in(content, Layout(), PARTIAL), saved)
    return Corpus(pairs_in(content, layout, PARTIAL))
