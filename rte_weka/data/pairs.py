"""Text and hypothesis pairs, held as columns so that large files stay cheap."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any

import regex

from rte_weka.data.arrow import ArrowColumn
from rte_weka.support.errors import InputError

MAX_TEXT_CHARACTERS = 100_000
_NOT_A_WORD = regex.compile(r"[^\p{L}\p{M}\p{N}\0]+")


@dataclass(frozen=True)
class Pairs:
    name: str
    """The file or corpus that they came from."""
    ids: Sequence[str]
    texts: Sequence[str]
    hypotheses: Sequence[str]
    labels: Sequence[bool | None]
    """True for entailment, and None where a pair has no label."""
    tasks: Sequence[str | None]
    rows: Sequence[int]
    """Each pair's position in its source, counted in `row_unit`."""
    row_unit: str = "pair"

    def __len__(self) -> int:
        return len(self.texts)

    def place(self, index: int) -> str:
        """Where a user finds this pair."""
        return f"{self.name}, {self.row_unit} {self.rows[index]}"

    def fingerprints(self) -> list[str]:
        """A short digest of each pair that ignores letter case, spacing and punctuation."""
        pairs = (f"{t}\0{h}".casefold() for t, h in zip(self.texts, self.hypotheses, strict=True))
        return [
            hashlib.blake2b(
                _NOT_A_WORD.sub("", unicodedata.normalize("NFC", pair)).encode(), digest_size=7
            ).hexdigest()
            for pair in pairs
        ]

    def take(self, indices: Sequence[int]) -> "Pairs":
        columns = ("ids", "texts", "hypotheses", "labels", "tasks", "rows")
        taken = {name: [getattr(self, name)[index] for index in indices] for name in columns}
        return replace(self, **taken)  # type: ignore[arg-type]


def _problem(text: object) -> str | None:
    if not isinstance(text, str):
        return f"is {type(text).__name__}, not a string. Fill it in"
    if not text.strip():
        return "is empty. Fill it in, or remove the pair"
    if len(text) > MAX_TEXT_CHARACTERS:
        return f"is over the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it"
    if text.encode(errors="replace").decode() != text:
        return "is not valid Unicode. Save it as UTF-8"
    return None


def _tidy(pairs: Pairs, role: str, texts: Sequence[str]) -> Sequence[str]:
    # Whole columns are checked at C speed. Only a bad one is searched row by row.
    if (
        isinstance(texts, ArrowColumn)
        and not texts.has_blank()
        and texts.most_bytes() <= MAX_TEXT_CHARACTERS
    ):
        return texts.stripped()
    with suppress(TypeError, UnicodeError):
        stripped = list(map(str.strip, texts))
        "".join(filterfalse(str.isascii, stripped)).encode()
        if all(stripped) and max(map(len, stripped), default=0) <= MAX_TEXT_CHARACTERS:
            return stripped
    index, problem = next((i, p) for i, p in enumerate(map(_problem, texts)) if p)
    raise InputError(f"{pairs.place(index)}: the {role} {problem}.")


def tidied(pairs: Pairs) -> Pairs:
    """The pairs with outer spaces removed, or an error for the first text that is unusable."""
    texts = _tidy(pairs, "text", pairs.texts)
    return replace(pairs, texts=texts, hypotheses=_tidy(pairs, "hypothesis", pairs.hypotheses))


def from_texts(texts: Sequence[str], hypotheses: Sequence[str], name: str = "Input") -> Pairs:
    """Unlabelled pairs, numbered from 1."""
    rows = range(1, len(texts) + 1)
    nothing = [None] * len(texts)
    return tidied(Pairs(name, list(map(str, rows)), texts, hypotheses, nothing, nothing, rows))


def from_rows(rows: Any) -> Pairs:
    """From (text, hypothesis) rows: a list, an array, or a data frame of two columns."""
    listed = rows.to_numpy().tolist() if hasattr(rows, "to_numpy") else list(rows)
    for number, row in enumerate(listed, 1):
        if isinstance(row, str | Mapping) or not isinstance(row, Sized) or len(row) != 2:
            raise InputError(f"Input, pair {number} is not a (text, hypothesis) of two strings.")
    return from_texts([row[0] for row in listed], [row[1] for row in listed])
