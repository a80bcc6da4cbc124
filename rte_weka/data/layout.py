"""What a user may say about a file, and the column names that need no saying."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rte_weka.data.schemes import LabelScheme, scheme_named
from rte_weka.support.errors import InputError

_USUAL_NAMES = {
    "text": "premise text t sentence1 sentencea sent1 s1 text1 texta 1string first firstsentence",
    "hypothesis": (
        "hypothesis h hypo hyp sentence2 sentenceb sent2 s2 text2 textb 2string second "
        "secondsentence"
    ),
    "label": "goldlabel gold label labels entailment entailmentjudgment entailmentjudgement "
    "entailmentlabel entails class value judgment judgement quality target fracasanswer",
    "id": "id pairid uid idx index pid",
    "task": "task",
}
USUAL_NAMES = {role: tuple(names.split()) for role, names in _USUAL_NAMES.items()}
LESSER_NAMES = {"text": ("evidence", "context", "passage", "p"), "hypothesis": ("claim",)}
"""These count only where a file has none of the usual names."""


def simplified(name: str) -> str:
    """One spelling for Sentence_1, "sentence 1" and sentence1."""
    return re.sub(r"[\W_]", "", name).casefold()


@dataclass(frozen=True)
class Layout:
    """How to read a file or a data frame. A column is given by its name, or its number from 1."""

    text_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    true_label: str | None = None
    sheet: str | None = None
    labels: str | LabelScheme | None = None
    """two-way, three-way, partial or own. The default is two-way, or a model's own."""
    label_meanings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By a label of the file: its class."""
    encoding: str | None = None
    header: bool | None = None
    """Whether the first row names the columns, where the file does not show it."""
    skip_bad_rows: bool = False

    def __post_init__(self) -> None:
        if self.labels:
            scheme_named(self.labels)
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError as error:
            raise InputError(
                f"Unknown encoding {self.encoding!r}. Name one such as utf-8, cp1252 or mac_roman."
            ) from error

    def scheme(self, default: LabelScheme) -> LabelScheme:
        return scheme_named(self.labels or default)

    def given(self, role: str) -> str | None:
        column = getattr(self, f"{role}_column", None)
        return None if column is None else str(column)

    def is_header(self, row: Sequence[str]) -> bool:
        """Whether this row names both the text's and the hypothesis's column."""
        cells = set(map(simplified, row))

        def named(role: str) -> bool:
            given = simplified(self.given(role) or "")
            own = [given] if given and not given.isdigit() else []
            return not cells.isdisjoint([*USUAL_NAMES[role], *LESSER_NAMES[role], *own])

        return self.header is not False and named("text") and named("hypothesis")
