"""Which word of the text each word of the hypothesis corresponds to, and how surely."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import regex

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
    capitalised = (
        side.parse.tokens[index].word[:1].isupper() and index not in side.parse.sentence_starts
    )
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
    return SequenceMatcher(None, first, second).ratio() >= 0.82


def _within_bound(hypothesis: Side, ours: Quantity, text: Side, theirs: Quantity) -> bool:
    """Whether "over 100 ships", or "about 100 ships", is true of the text's number of ships."""
    if isinstance(ours.value, str) or isinstance(theirs.value, str):
        return False
    before = " ".join(hypothesis.words[max(ours.tokens[0] - 3, 0) : ours.tokens[0]])
    after = " ".join(hypothesis.words[ours.tokens[-1] + 1 : ours.tokens[-1] + 3])
    if counted(hypothesis, ours) != counted(text, theirs):
        return False
    if _LOWER_BOUND.search(before) or after == "or more":
        return theirs.value >= ours.value
    if _UPPER_BOUND.search(before):
        return theirs.value <= ours.value
    return bool(_ROUGHLY.search(before)) and abs(theirs.value - ours.value) * 10 <= ours.value


class Alignment:
    def __init__(self, text: Side, hypothesis: Side) -> None:
        self.text, self.hypothesis = text, hypothesis
        self.text_words, self.words = content_words(text), content_words(hypothesis)
        self.weights = {index: rarity(hypothesis.roots[index]) for index in self.words}
        self.candidates = self._candidates()
        """For each matched word of the hypothesis, all of its equally good links."""
        self.links = {
            h: max(links, key=lambda link: self._support(h, link))
            for h, links in self.candidates.items()
        }

    def _candidates(self) -> dict[int, list[Link]]:
        wanted: dict[Key, list[tuple[int, str]]] = {}
        for h, key, how in _keys(self.hypothesis, self.words):
            wanted.setdefault(key, []).append((h, how))
        found: dict[int, dict[int, Link]] = {}
        for t, key, offered in _keys(self.text, self.text_words, frozenset(wanted)):
            for h, asked in wanted.get(key, ()):
                how = min(offered, asked, key=_STRENGTHS.__getitem__)
                known = found.setdefault(h, {}).get(t)
                if known is None or (known.strength, known.how) < (_STRENGTHS[how], how):
                    found[h][t] = Link(t, _STRENGTHS[how], how)
        for ours, theirs in product(self.hypothesis.quantities, self.text.quantities):
            if _within_bound(self.hypothesis, ours, self.text, theirs):
                for h in (h for h in ours.tokens if h not in found):
                    found[h] = {
                        theirs.tokens[0]: Link(theirs.tokens[0], _STRENGTHS["in range"], "in range")
                    }
        for h in (h for h in self.words if h not in found and self.hypothesis.tags[h] != "CD"):
            for t in self.text_words:
                if _looks_alike(self.hypothesis.words[h], self.text.words[t]):
                    found.setdefault(h, {})[t] = Link(t, _STRENGTHS["spelling"], "spelling")
        return {
            h: sorted(link for link in found[h].values() if link.strength == best)
            for h in self.words
            if h in found
            for best in [max(link.strength for link in found[h].values())]
        }

    def _support(self, h: int, link: Link) -> int:
        """How many of a word's neighbours are also neighbours of this match."""
        if len(self.candidates[h]) == 1:
            return 0
        around = self.text.neighbours[link.token]
        return sum(
            not around.isdisjoint(self.matches(other)) for other in self.hypothesis.neighbours[h]
        )

    def matches(self, h: int) -> list[int]:
        return [link.token for link in self.candidates.get(h, ())]

    def strength(self, h: int) -> float:
        return self.links[h].strength if h in self.links else 0.0
