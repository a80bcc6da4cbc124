"""Readable features beyond the paper's. None of them is in it.

The first seven measure support, and are 0 when any conflict is found. RTE has too few swapped or
negated pairs for a classifier to learn that one conflict outweighs a full overlap.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from rte_weka.features import conflicts, framing
from rte_weka.features.alignment import Alignment, is_named
from rte_weka.features.base import Evidence, Feature, Finding, found, ratio
from rte_weka.features.side import Side
from rte_weka.nli.scoring import Probabilities

_CALENDAR = frozenset(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday".split()
)
_FARTHEST_COUPLE = 100
"""In tokens. Farther apart, a subject and an object have nothing to do with each other."""


class Aligned:
    def __init__(self, aligned: Alignment, scores: Probabilities | None = None) -> None:
        self.aligned, self.scores = aligned, scores
        self.text, self.hypothesis = aligned.text, aligned.hypothesis
        self._reached: dict[tuple[int, int], dict[int, int]] = {}
        self.conflicts = {
            find.__name__: list(find(aligned))
            for find in (
                conflicts.swapped_arguments,
                conflicts.polarity_clashes,
                conflicts.changed_names,
                conflicts.changed_numbers,
                conflicts.widened_quantifiers,
                framing.hedges,
            )
        }

    def support(self, value: float, evidence: Sequence[Evidence]) -> Finding:
        if any(self.conflicts.values()):
            return Finding(0.0, [Evidence("cancelled by a conflict")])
        return Finding(value, evidence)

    def coverage(self, words: Iterable[int]) -> Finding:
        aligned, words = self.aligned, list(words)
        whole = sum(aligned.weights[h] for h in words)
        part = sum(aligned.weights[h] * aligned.strength(h) for h in words)
        evidence = [
            Evidence(
                self.hypothesis.spell(h)
                if link.strength == 1
                else f"{self.text.spell(link.token)} ~ {self.hypothesis.spell(h)} ({link.how})",
                [link.token],
                [h],
            )
            for h in words
            if (link := aligned.links.get(h))
        ]
        return self.support(part / whole if whole else 1.0, evidence)

    def unmatched(self, test: Callable[[int], bool]) -> list[Evidence]:
        missing = (h for h in self.aligned.words if h not in self.aligned.links)
        return [Evidence(self.hypothesis.spell(h), [], [h]) for h in missing if test(h)]

    def _reach(self, h: int, steps: int) -> dict[int, int]:
        """The tokens within some collapsed dependencies of a word's matches, with the match."""
        if (h, steps) not in self._reached:
            if steps:
                inner, neighbours = self._reach(h, steps - 1), self.text.neighbours
                reached = {t: match for at, match in inner.items() for t in neighbours[at]} | inner
            else:
                reached = {t: t for t in self.aligned.matches(h)}
            self._reached[h, steps] = reached
        return self._reached[h, steps]

    def near(self, first: int, second: int, steps: int) -> Evidence | None:
        """Whether two words' matches are within some collapsed dependencies of each other."""
        reached = self._reach(first, steps)
        if ends := reached.keys() & self.aligned.matches(second):
            note = f"{self.hypothesis.spell(first)}-{self.hypothesis.spell(second)}"
            return Evidence(note, [reached[min(ends)], min(ends)], [first, second])
        return None

    def dependency_share(self, steps: int) -> Finding:
        words = self.aligned.weights
        links = [
            d
            for d in self.hypothesis.parse.collapsed
            if d.governor in words and d.dependent in words
        ]
        kept = list(filter(None, (self.near(d.governor, d.dependent, steps) for d in links)))
        return self.support(ratio(len(kept), len(links)), kept) if links else word_alignment(self)


def _count(evidence: Sequence[Evidence]) -> Finding:
    return Finding(math.log1p(len(evidence)), evidence)


def word_alignment(pair: Aligned) -> Finding:
    """The share of the hypothesis's content words that the text has, weighted by rarity."""
    return pair.coverage(pair.aligned.words)


def object_alignment(pair: Aligned) -> Finding:
    """The same, for the objects alone."""
    return pair.coverage(h for h in pair.hypothesis.frame.objects if h in pair.aligned.weights)


def dependency_alignment(pair: Aligned) -> Finding:
    """The share of dependencies between content words that the text has too."""
    return pair.dependency_share(1)


def path_alignment(pair: Aligned) -> Finding:
    """The same, allowing one word between the two."""
    return pair.dependency_share(2)


def match_density(pair: Aligned) -> Finding:
    """How much of the stretch of text that holds the matches is made of them."""
    matched = sorted({link.token for link in pair.aligned.links.values()})
    stretch = [t for t in pair.aligned.text_words if matched and matched[0] <= t <= matched[-1]]
    note = f"{len(matched)} of {len(stretch)} words"
    return pair.support(min(ratio(len(matched), len(stretch)), 1), [Evidence(note, stretch)])


def argument_reach(pair: Aligned) -> Finding:
    """The share of subjects and objects that lie as close together in the text."""
    frame, content = pair.hypothesis.frame, pair.aligned.weights
    ends = sorted(h for h in frame.objects + frame.verb_complements if h in content)
    couples = [
        (subject, end)
        for subject in frame.subjects
        if subject in content
        for end in ends[
            bisect_left(ends, subject - _FARTHEST_COUPLE) : bisect_left(
                ends, subject + _FARTHEST_COUPLE
            )
        ]
    ]
    kept = list(filter(None, (pair.near(first, second, 2) for first, second in couples)))
    return pair.support(ratio(len(kept), len(couples)), kept)


def text_coverage(pair: Aligned) -> Finding:
    """The share of the text's content words that the hypothesis uses."""
    used, words = (
        sorted({link.token for link in pair.aligned.links.values()}),
        pair.aligned.text_words,
    )
    evidence = Evidence(f"{len(used)} of {len(words)} words", used)
    return pair.support(min(ratio(len(used), len(words)), 1), [evidence])


def rarest_unmatched(pair: Aligned) -> Finding:
    """The rarity of the rarest word that the text lacks."""
    weights = pair.aligned.weights
    rarest = max((weights[h] for h in weights if h not in pair.aligned.links), default=0.0)
    return Finding(rarest, pair.unmatched(lambda h: weights[h] == rarest))


def unmatched_nouns(pair: Aligned) -> Finding:
    return _count(pair.unmatched(lambda h: pair.hypothesis.tags[h] in ("NN", "NNS")))


def _is_date(side: Side, index: int) -> bool:
    word = side.words[index]
    return (word in _CALENDAR and side.is_name(index)) or (len(word) == 4 and word.isdigit())


def unmatched_names(pair: Aligned) -> Finding:
    side = pair.hypothesis
    return _count(pair.unmatched(lambda h: is_named(side, h) and not _is_date(side, h)))


def unmatched_numbers(pair: Aligned) -> Finding:
    side = pair.hypothesis
    return found(pair.unmatched(lambda h: side.tags[h] == "CD" and not _is_date(side, h)))


def unmatched_dates(pair: Aligned) -> Finding:
    return found(pair.unmatched(lambda h: _is_date(pair.hypothesis, h)))


def unmatched_modifiers(pair: Aligned) -> Finding:
    return _count(pair.unmatched(lambda h: pair.hypothesis.tags[h].startswith(("JJ", "RB"))))


def swapped_arguments(pair: Aligned) -> Finding:
    return found(pair.conflicts["swapped_arguments"])


def polarity_clash(pair: Aligned) -> Finding:
    return found(pair.conflicts["polarity_clashes"])


def changed_name(pair: Aligned) -> Finding:
    return found(pair.conflicts["changed_names"])


def changed_quantity(pair: Aligned) -> Finding:
    return found(pair.conflicts["changed_numbers"] + pair.conflicts["widened_quantifiers"])


def hedged_in_text(pair: Aligned) -> Finding:
    return found(pair.conflicts["hedges"])


def reported_in_text(pair: Aligned) -> Finding:
    return found(list(framing.reports(pair.aligned)))


def text_length(pair: Aligned) -> Finding:
    return Finding(
        math.log1p(len(pair.aligned.text_words)),
        [Evidence(f"{len(pair.aligned.text_words)} content words")],
    )


_NUMERIC = (
    word_alignment,
    object_alignment,
    dependency_alignment,
    path_alignment,
    argument_reach,
    match_density,
    text_coverage,
    rarest_unmatched,
    unmatched_nouns,
    unmatched_modifiers,
    unmatched_names,
    text_length,
)
_BINARY = (
    unmatched_numbers,
    unmatched_dates,
    swapped_arguments,
    polarity_clash,
    changed_name,
    changed_quantity,
    hedged_in_text,
    reported_in_text,
)
FEATURES: tuple[Feature[Aligned], ...] = (
    *map(Feature, _NUMERIC),
    *(Feature(compute, binary=True) for compute in _BINARY),
)
