"""Text and hypothesis pairs, held as columns so that large files stay cheap."""

import hashlib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import regex

from rte_weka.data.columns import called
from rte_weka.data.frames import data_frame
from rte_weka.data.schemes import OWN, TWO_WAY, LabelScheme, scheme_of, spelling
from rte_weka.support.errors import InputError
from rte_weka.support.progress import notices

MAX_TEXT_CHARACTERS = 100_000
_MOST_NAMED = 10
_NOT_A_WORD = regex.compile(r"[^\p{L}\p{M}\p{N}\0]+")


def first_few(parts: Sequence[str], separator: str = ", ") -> str:
    more = [f"and {len(parts) - _MOST_NAMED:,} more"] if len(parts) > _MOST_NAMED else []
    return separator.join([*parts[:_MOST_NAMED], *more])


def column_named(columns: Mapping[str, Sequence[Any]], name: str, source: str) -> Sequence[Any]:
    if len(found := called(list(columns), name)) != 1:
        raise InputError(
            f"{source} has no column called {name!r}. Beside its sentences, labels and ids it has "
            f"{first_few(list(columns)) or 'none'}."
        )
    return list(columns.values())[found[0]]


@dataclass(frozen=True, repr=False)
class Pairs:
    """`ids`, `texts`, `hypotheses` and `labels`, with the source's other `columns`."""

    name: str
    """The file or corpus that they came from."""
    ids: Sequence[str]
    given_texts: Sequence[str]
    """With any outer spaces, which spans count."""
    given_hypotheses: Sequence[str]
    gold: Sequence[str | None]
    """Each pair's class, or None where it has no label."""
    rows: Sequence[int]
    """Each pair's position in its source, counted in `row_unit`."""
    row_unit: str = "pair"
    scheme: LabelScheme = TWO_WAY
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    skips_bad_rows: bool = False
    has_ids: bool = True
    """False where the ids are only the rows' numbers."""

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Pairs of {self.name}: {len(self):,}, with {self.scheme.name} labels>"

    @cached_property
    def texts(self) -> list[str]:
        return list(map(str.strip, self.given_texts))

    @cached_property
    def hypotheses(self) -> list[str]:
        return list(map(str.strip, self.given_hypotheses))

    @property
    def labels(self) -> list[Any]:
        """True and False for two-way labels, and otherwise the classes. None is no label."""
        values = dict(zip(self.scheme.classes, self.scheme.python_values, strict=False))
        return [values.get(label or "", label) for label in self.gold]

    def sentences(self) -> Iterator[tuple[str, str]]:
        return zip(self.texts, self.hypotheses, strict=True)

    def place(self, index: int) -> str:
        """Where a user finds this pair."""
        return f"{self.name}, {self.row_unit} {self.rows[index]}"

    def fingerprints(self) -> list[str]:
        """A short digest of each pair that ignores letter case, spacing and punctuation."""
        pairs = (unicodedata.normalize("NFC", f"{t}\0{h}".casefold()) for t, h in self.sentences())
        return [
            hashlib.blake2b(_NOT_A_WORD.sub("", pair).encode(), digest_size=7).hexdigest()
            for pair in pairs
        ]

    def take(self, indices: Sequence[int]) -> "Pairs":
        def taken(column: Sequence[Any]) -> Any:
            return [column[index] for index in indices]

        fields = ("ids", "given_texts", "given_hypotheses", "gold", "rows")
        columns = {name: taken(column) for name, column in self.columns.items()}
        return replace(self, columns=columns, **{f: taken(getattr(self, f)) for f in fields})

    def without_bad_rows(self, problems: Mapping[int, str]) -> "Pairs":
        """Refuse the pairs that have these problems or, if the user said so, leave them out."""
        if not problems:
            return self
        listed = [f"{self.place(index)}: {problems[index]}." for index in sorted(problems)]
        count = f"{len(problems):,} of {len(self):,} rows"
        if len(problems) == len(self):
            raise InputError(first_few(listed, "\n"))
        if not self.skips_bad_rows:
            advice = f"{count} cannot be used. Correct them, or add --skip-bad-rows."
            raise InputError(first_few(listed, "\n") + f"\n{advice}")
        notices.warning("Skipped %s:\n%s", count, first_few(listed, "\n"))
        return self.take([index for index in range(len(self)) if index not in problems])

    def to_frame(self) -> Any:
        own = {"id": self.ids, "text": self.texts, "hypothesis": self.hypotheses}
        return data_frame(with_input_columns(own | {"label": self.labels}, self.columns))


def with_input_columns(own: Mapping[str, Any], columns: Mapping[str, Any]) -> dict[str, Any]:
    """Our columns, then the input's. A name that clashes gets a prefix."""
    merged = dict(own)
    for name, cells in columns.items():
        while name.casefold() in merged or name in merged:
            name = f"input_{name}"
        merged[name] = cells
    return merged


def with_one_scheme(
    every: Sequence[Pairs], settled: Sequence[str], true_label: str | None
) -> list[Pairs]:
    """Files with their own labels get the classes of them all, after any that are `settled`."""
    own = [pairs.scheme for pairs in every if pairs.scheme.name == OWN.name]
    classes: dict[str, str] = {}
    for label in [*settled, *sorted((c for scheme in own for c in scheme.classes), key=spelling)]:
        classes.setdefault(spelling(label), label)
    scheme = scheme_of(list(classes.values()), true_label)
    return [
        replace(pairs, scheme=scheme, gold=[c and classes[spelling(c)] for c in pairs.gold])
        if classes and pairs.scheme in own
        else pairs
        for pairs in every
    ]


def _problem(text: str) -> str | None:
    if not text:
        return "is empty. Fill it in, or remove the pair"
    if len(text) > MAX_TEXT_CHARACTERS:
        return f"is over the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it"
    if text.encode(errors="replace").decode() != text:
        return "is not valid Unicode. Save it as UTF-8"
    return None


def unusable_texts(pairs: Pairs) -> dict[int, str]:
    return {
        index: f"the {role} {problem}"
        for role, texts in (("hypothesis", pairs.hypotheses), ("text", pairs.texts))
        for index, text in enumerate(texts)
        if not (text.isascii() and 0 < len(text) <= MAX_TEXT_CHARACTERS)
        and (problem := _problem(text))
    }
