"""Which word of the text each word of the hypothesis corresponds to, and how surely."""

from bisect import bisect_left
from collections.abc import Iterator, KeysView
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import regex
from rapidfuzz.distance import Indel

from rte_weka.features.nearby import Nearby, around
from rte_weka.features.paper import counted
from rte_weka.features.side import Side
from rte_weka.lexicons.forms import part_of_speech, root_form
from rte_weka.lexicons.senses import implied_by, rarity, senses, senses_of
from rte_weka.syntax.quantities import Quantity, amount

Key: TypeAlias = tuple[str, object]

_STRENGTHS = {
    "same word": 1.0,
    "same number": 1.0,
    "initials": 0.9,
    "synonym": 0.8,
    "derived form": 0.8,
    "spelling": 0.8,
    "in range": 0.8,
    "implied": 0.7,
    "same stem": 0.6,
}
_LIGHT_WORDS = frozenset(
    {"be", "have", "do", "not", "n't", "n’t", "never", "also", "other", "such"}
)
_PARTS = regex.compile(r"[\p{L}\p{N}]{2,}")
_LOWER_BOUND = regex.compile(r"\b(over|above|more than|at least)\W*$")
_UPPER_BOUND = regex.compile(r"\b(under|below|(less|fewer) than|at most|up to)\W*$")
_ROUGHLY = regex.compile(r"\b(about|around|almost|approximately|nearly|roughly|some)\W*$")
_STEM = 6
_LONGEST_NAME = 5
_SAME_SPELLING = 0.82
_SPELLINGS_TRIED = 24


class Link(NamedTuple):
    token: int
    strength: float
    how: str


def content_words(side: Side) -> list[int]:
    return [
        index
        for index, tag in enumerate(side.tags)
        if (part_of_speech(tag) or tag in ("CD", "FW"))
        and side.roots[index] not in _LIGHT_WORDS
        and side.relations[index] not in ("aux", "auxpass")
        and side.words[index][:1].isalnum()
    ]


def is_named(side: Side, index: int) -> bool:
    """A proper noun, or a capitalised adjective such as French."""
    capitalised = side.parse.tokens[index].word[:1].isupper() and index not in side.sentence_starts
    return side.is_name(index) or (capitalised and side.tags[index].startswith(("JJ", "NN")))


@lru_cache(maxsize=1 << 15)
def _word_keys(word: str, tag: str, in_text: bool) -> tuple[tuple[Key, str], ...]:
    """What a word can be found by. A text's word also offers what it implies."""
    root, part = root_form(word, tag), part_of_speech(tag)
    keys: list[tuple[Key, str]] = [
        (("word", form.replace(".", "")), "same word") for form in (root, word)
    ]
    if tag == "CD":
        return tuple(keys) if in_text else ()
    keys += [(("sense", sense), "synonym") for sense in senses_of(root, part)]
    if len(root) >= _STEM and not tag.startswith("NNP"):
        keys.append((("stem", root[:_STEM]), "same stem"))
    if in_text:
        keys += [(("word", piece), "derived form") for piece in _PARTS.findall(word)]
        keys += [(("word", root_form(word, other)), "derived form") for other in ("VBN", "NNS")]
        keys += [(("word", form), "derived form") for form in senses().derived.get(root, ())]
        for form in senses().derived.get(root, ()) if part == "a" else ():
            keys += [(("sense", sense), "derived form") for sense in senses_of(form, "n")[:1]]
        keys += [(("sense", sense), "implied") for sense in implied_by(root, part)]
    elif part == "a":  # American, for a text that has U.S.
        for form in senses().derived.get(root, ()):
            keys += [(("sense", sense), "derived form") for sense in senses_of(form, "n")[:1]]
    return tuple(keys)


@lru_cache(maxsize=1 << 15)
def _offered(word: str, tag: str) -> frozenset[Key]:
    return frozenset(key for key, _ in _word_keys(word, tag, True))


def _keys(
    side: Side, words: list[int], wanted: frozenset[Key] | None = None
) -> Iterator[tuple[int, Key, str]]:
    """A hypothesis's keys or, given those as `wanted`, a text's."""
    in_text = wanted is not None
    for index in words:
        word, tag = side.words[index], side.tags[index]
        if wanted is None or not wanted.isdisjoint(_offered(word, tag)):
            for key, how in _word_keys(word, tag, in_text):
                yield index, key, how
    for quantity in side.quantities:
        for index in quantity.tokens:
            yield index, ("number", quantity.value), "same number"
        if in_text and quantity.unit:
            yield quantity.tokens[0], ("word", quantity.unit), "same word"
    for index in words if in_text else ():  # the 30 of "30-year-old"
        if side.tags[index] != "CD" or "-" in side.words[index]:
            for piece in side.words[index].split("-"):
                yield index, ("number", amount(piece)), "same number"
    yield from _phrase_keys(side, words, in_text)


def _phrase_keys(side: Side, words: list[int], in_text: bool) -> Iterator[tuple[int, Key, str]]:
    """Phrases that WordNet lists whole, and names that may appear as their initials."""
    named = [is_named(side, index) for index in words]
    for start, first in enumerate(words):
        spelled = side.parse.tokens[first].word.replace(".", "")
        if len(spelled) > 1 and spelled.isupper():
            yield first, ("short" if in_text else "long", spelled.lower()), "initials"
        for end in range(start + 2, min(start + _LONGEST_NAME, len(words)) + 1):
            members = words[start:end]
            if members[-1] - first > len(members):
                break
            phrase = "_".join([*side.words[first : members[-1]], side.roots[members[-1]]])
            keys: list[tuple[Key, str]] = [
                (("sense", sense), "synonym") for sense in senses_of(phrase, "n")
            ]
            if keys and in_text:
                keys += [(("sense", sense), "implied") for sense in implied_by(phrase, "n")]
            if all(named[start:end]):
                initials = "".join(side.words[member][0] for member in members)
                keys.append((("long" if in_text else "short", initials), "initials"))
            yield from ((member, key, how) for member in members for key, how in keys)


def _looks_alike(first: str, second: str) -> bool:
    if (
        first[0] != second[0]
        or min(len(first), len(second)) < 6
        or abs(len(first) - len(second)) > 1
    ):
        return False
    # The first measure is never below the second, and far quicker.
    return (
        Indel.normalized_similarity(first, second) >= _SAME_SPELLING
        and SequenceMatcher(None, first, second).ratio() >= _SAME_SPELLING
    )


def _range(side: Side, quantity: Quantity) -> tuple[Decimal, Decimal] | None:
    """The values of which "over 100", or "about 100", is true."""
    value, first, last = quantity.value, quantity.tokens[0], quantity.tokens[-1]
    if isinstance(value, str):
        return None
    before = " ".join(side.words[max(first - 3, 0) : first])
    if _LOWER_BOUND.search(before) or side.words[last + 1 : last + 3] == ["or", "more"]:
        return value, Decimal("Infinity")
    if _UPPER_BOUND.search(before):
        return Decimal("-Infinity"), value
    return (value - value / 10, value + value / 10) if _ROUGHLY.search(before) else None


class Alignment:
    def __init__(self, text: Side, hypothesis: Side) -> None:
        self.text, self.hypothesis = text, hypothesis
        self.text_words, self.words = content_words(text), content_words(hypothesis)
        self.weights = {index: rarity(hypothesis.roots[index]) for index in self.words}
        self._nearby = Nearby(text, hypothesis)
        self.candidates = self._by_meaning()
        """For each matched word of the hypothesis, its equally good links, by their token."""
        self.candidates |= self._by_range()
        self.candidates |= self._by_spelling()
        self.links = {h: self._best_link(h) for h in self.words if h in self.candidates}

    def _by_meaning(self) -> dict[int, dict[int, Link]]:
        wanted = list(_keys(self.hypothesis, self.words))
        keys = frozenset(key for _, key, _ in wanted)
        offers: dict[Key, dict[str, list[int]]] = {}
        for t, key, how in sorted(
            (offer for offer in _keys(self.text, self.text_words, keys) if offer[1] in keys),
            key=lambda offer: offer[0],
        ):
            offers.setdefault(key, {}).setdefault(how, []).append(t)
        found: dict[int, dict[int, Link]] = {}
        best: dict[int, float] = {}
        for h, key, asked in wanted:
            for offered, tokens in offers.get(key, {}).items() if h in self.weights else ():
                how = min(offered, asked, key=_STRENGTHS.__getitem__)
                strength = _STRENGTHS[how]
                if strength > best.get(h, 0):
                    best[h], found[h] = strength, {}
                if strength == best[h]:
                    for t in self._nearby.among(tokens, h):
                        found[h].setdefault(t, Link(t, strength, how))
        return {h: dict(sorted(links.items())) for h, links in found.items()}

    def _by_range(self) -> dict[int, dict[int, Link]]:
        bounded = [
            (ours, limits)
            for ours in self.hypothesis.quantities
            if (limits := _range(self.hypothesis, ours))
        ]
        values: dict[int, Decimal] = {}
        counting: dict[str | None, list[int]] = {}
        for theirs in self.text.quantities if bounded else ():
            if not isinstance(theirs.value, str):
                values[theirs.tokens[0]] = theirs.value
                counting.setdefault(counted(self.text, theirs), []).append(theirs.tokens[0])
        found = {}
        for ours, (least, most) in bounded:
            rivals = counting.get(counted(self.hypothesis, ours), [])
            near = self._nearby.among(rivals, ours.tokens[0])
            for t in [t for t in near if least <= values[t] <= most][:1]:
                link = Link(t, _STRENGTHS["in range"], "in range")
                found |= {h: {t: link} for h in ours.tokens if self._is_unmatched(h)}
        return found

    def _by_spelling(self) -> dict[int, dict[int, Link]]:
        places: dict[str, list[int]] = {}
        for t in self.text_words:
            places.setdefault(self.text.words[t], []).append(t)
        spellings, found = sorted(places), {}
        for h in filter(self._is_unmatched, self.words):
            word = self.hypothesis.words[h]
            tried = around(bisect_left(spellings, word), _SPELLINGS_TRIED, len(spellings))
            tokens = [
                t
                for spelling in (spellings[tried] if self.hypothesis.tags[h] != "CD" else ())
                if _looks_alike(word, spelling)
                for t in self._nearby.among(places[spelling], h)
            ]
            if tokens:
                found[h] = {t: Link(t, _STRENGTHS["spelling"], "spelling") for t in sorted(tokens)}
        return found

    def _is_unmatched(self, h: int) -> bool:
        return h in self.weights and h not in self.candidates

    def _best_link(self, h: int) -> Link:
        """The match that has the most of the word's neighbours beside it."""
        links = self.candidates[h]
        if len(links) == 1:
            return next(iter(links.values()))
        beside = [self.matches(other) for other in self.hypothesis.neighbours[h]]
        neighbours = self.text.neighbours
        return links[max(links, key=lambda t: sum(not m.isdisjoint(neighbours[t]) for m in beside))]

    def matches(self, h: int) -> KeysView[int]:
        """The text's tokens for a word, in order."""
        return self.candidates.get(h, {}).keys()

    @cached_property
    def rivals(self) -> list[tuple[int, int]]:
        """An unmatched word of the hypothesis, with an unmatched word in its place in the text."""
        used = {t for links in self.candidates.values() for t in links}
        found = []
        for h in filter(self._is_unmatched, self.words):
            anchors = {t for other in self.hypothesis.neighbours[h] for t in self.matches(other)}
            beside = {t for anchor in anchors for t in self.text.neighbours[anchor]}
            found += [(h, t) for t in sorted(beside - used)]
        return found

    def strength(self, h: int) -> float:
        return self.links[h].strength if h in self.links else 0.0
