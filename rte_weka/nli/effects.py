"""Which words moved a verdict, found by judging the pair again without each."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import regex

from rte_weka.nli.scoring import Pair, Probabilities

Side: TypeAlias = Literal["text", "hypothesis"]
Span: TypeAlias = tuple[int, int]

# Scripts without spaces go by character.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}]|(?:(?![\p{Han}\p{Hiragana}])\w|(?<=\w)['’](?=\w))+")
# Each removal costs a pass over the whole pair. This bounds the words read in all, for each side.
_WORDS_READ = 10_000
_FEWEST_REMOVALS = 4


class WordEffect(NamedTuple):
    side: Side
    start: int
    end: int
    effect: float
    """The verdict's probability, less what it is without this word. Positive words support it."""


def _runs(words: list[Span], most: int) -> list[Span]:
    """Each word's span, or runs of neighbours where there are too many words."""
    size = max(math.ceil(len(words) / most), 1)
    return [(words[i][0], words[i : i + size][-1][1]) for i in range(0, len(words), size)]


def _without(text: str, start: int, end: int) -> str:
    before, after = text[:start], text[end:]
    return before.rstrip() + after if not after[:1].isalnum() else before + after


def word_effects(
    judge: Callable[[Sequence[Pair]], list[Probabilities]],
    text: str,
    hypothesis: str,
) -> list[WordEffect]:
    words = [[word.span() for word in _WORD.finditer(side)] for side in (text, hypothesis)]
    most = max(_WORDS_READ // max(sum(map(len, words)), 1), _FEWEST_REMOVALS)
    in_text, in_hypothesis = (_runs(spans, most) for spans in words)
    whole, *reduced = judge(
        [
            (text, hypothesis),
            *((_without(text, *span), hypothesis) for span in in_text),
            *((text, _without(hypothesis, *span)) for span in in_hypothesis),
        ]
    )
    verdict = whole.index(max(whole))
    sides: list[Side] = ["text"] * len(in_text)
    sides += ["hypothesis"] * len(in_hypothesis)
    return [
        WordEffect(side, *span, whole[verdict] - without[verdict])
        for side, span, without in zip(sides, in_text + in_hypothesis, reduced, strict=True)
    ]
