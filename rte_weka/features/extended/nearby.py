"""Where in a long text to look for a word of a long hypothesis."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from rte_weka.features.side import Side

_MATCHES_PER_PAIR = 5000
"""Shared out among the hypothesis's words, so that an ordinary pair loses no match."""
_FEWEST_MATCHES = 8


def around(middle: int, count: int, length: int) -> slice:
    """A stretch of so many items of a sequence, as centred as its ends allow."""
    start = max(min(middle - count // 2, length - count), 0)
    return slice(start, start + count)


def _sentences(side: Side) -> Iterator[tuple[int, tuple[str, ...]]]:
    for start, end in pairwise([*side.parse.sentence_starts, len(side.words)]):
        yield start, tuple(side.words[start:end])


def _runs(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[i : i + length] for length in (1, 3) for i in range(len(words) - length + 1)]


class Nearby:
    """Keeps a frequent word's matches to those around the text's most similar sentence."""

    def __init__(self, text: Side, hypothesis: Side) -> None:
        self._text, self._hypothesis = text, hypothesis
        self._limit = max(_MATCHES_PER_PAIR // (len(hypothesis.words) or 1), _FEWEST_MATCHES)

    def among(self, tokens: Sequence[int], h: int) -> Sequence[int]:
        """Those of the text's tokens, given in order, that are worth comparing with this word."""
        if len(tokens) <= self._limit:
            return tokens
        starts = self._hypothesis.parse.sentence_starts
        sentence = bisect_right(starts, h) - 1
        expected = self._similar_starts[sentence] + h - starts[sentence]
        return tokens[around(bisect_left(tokens, expected), self._limit, len(tokens))]

    @cached_property
    def _similar_starts(self) -> list[int]:
        """For each sentence of the hypothesis, where the text's most similar sentence starts."""
        whole: dict[tuple[str, ...], int] = {}
        holding: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for start, words in _sentences(self._text):
            whole.setdefault(words, start)
            for run in _runs(words):
                holding[run].append(start)

        def most_similar(words: tuple[str, ...]) -> int:
            votes: defaultdict[int, float] = defaultdict(float)
            for run in _runs(words):
                for start in holding[run][:_FEWEST_MATCHES]:
                    votes[start] += 1 / len(holding[run])
            return max(votes, key=votes.__getitem__, default=0)

        return [
            whole[words] if words in whole else most_similar(words)
            for _, words in _sentences(self._hypothesis)
        ]
