"""What a user may say about a file, and the column names that need no saying."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_USUAL_NAMES = {
    "text": "premise text t sentence1 sentencea sent1 s1 text1 texta 1string first firstsentence",
    "hypothesis": (
        "hypothesis h hypo hyp sentence2 sentenceb sent2 s2 text2 textb 2string second "
        "secondsentence"
    ),
    "label": "goldlabel gold label labels entailment entailmentjudgment entailmentjudgement "
    "entailmentlabel entails class value judgment judgement quality target",
    "id": "id pairid uid idx index",
    "task": "task",
}
USUAL_NAMES = {role: tuple(names.split()) for role, names in _USUAL_NAMES.items()}


def simplified(name: str) -> str:
    """One spelling for Sentence_1, "sentence 1" and sentence1."""
    return re.sub(r"[\W_]", "", name).casefold()


@dataclass(frozen=True)
class Layout:
    """A column is given by its name, or by its number from 1."""

    text_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    true_label: str | None = None
    sheet: str | None = None

    def given(self, role: str) -> str | None:
        column: str | None = getattr(self, f"{role}_column", None)
        return column

    def is_header(self, row: Sequence[str]) -> bool:
        """Whether this row names both the text's and the hypothesis's column."""
        cells = set(map(simplified, row))

        def named(role: str) -> bool:
            given = simplified(self.given(role) or "")
            return not cells.isdisjoint(
                [*USUAL_NAMES[role], *([given] if given and not given.isdigit() else [])]
            )

        return named("text") and named("hypothesis")
