"""Small words that reverse a statement: before and after, on and off, more and fewer."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from rte_weka.features.base import Evidence
from rte_weka.features.extended.alignment import Alignment
from rte_weka.features.side import Side
from rte_weka.syntax.parse import ROOT

_AXES = (
    ("before prior", "after following"),
    ("since", "until till"),
    ("earlier sooner", "later"),
    ("on onto", "off"),
    ("up", "down"),
    ("in into inside within", "out outside"),
    ("above over on atop", "below under beneath underneath"),
    ("ahead front", "behind"),
    ("with", "without"),
    ("for", "against"),
    ("to toward towards into", "from"),
    ("more", "less fewer"),
    ("higher", "lower"),
    ("most", "least fewest"),
)
# These also serve where no direction is meant, so what they attach to must match as well.
_VAGUE = frozenset("to from for in into on with".split())
WORDS_BEFORE_THAN = 4


def _poles() -> dict[str, dict[int, int]]:
    found: dict[str, dict[int, int]] = {}
    for axis, ends in enumerate(_AXES):
        for end, words in enumerate(ends):
            for word in words.split():
                found.setdefault(word, {})[axis] = end
    return found


_POLES = _poles()
"""For each word, the end that it takes of each of its axes."""


class _Place(NamedTuple):
    token: int
    heads: list[int]
    """What it attaches to."""
    objects: list[int]
    """What it relates them to. For a particle, that is its verb's object."""


def _objects(side: Side, index: int) -> list[int]:
    below = side.children(index, ("pobj", "pcomp", "prep", "dep"))
    # "Out of" and "prior to" reach their object through a second word.
    if side.words[index : index + 2] in (["out", "of"], ["ahead", "of"], ["prior", "to"]):
        below = [*below, index + 1]
    through = [i for i in below if side.tags[i] in ("IN", "TO")]
    return [i for i in below if i not in through] + [
        i for word in through for i in side.children(word, ("pobj", "pcomp"))
    ]


def _place(side: Side, index: int) -> _Place:
    governor, objects = side.governors[index], _objects(side, index)
    if side.relations[index] == "mark":
        governor, objects = side.governors[governor], [governor]
    if governor == ROOT or side.roots[governor] == "be":
        heads = side.children(index if governor == ROOT else governor, ("nsubj",))
        return _Place(index, heads, objects)
    heads = [governor]
    # Parsers often hang a verb's preposition on the noun before it.
    if side.relations[governor] == "dobj" and side.tags[index] in ("IN", "TO", "RP"):
        heads.append(side.governors[governor])
    if not objects and side.tags[index] in ("IN", "RP", "RB"):
        objects = side.children(heads[-1], ("dobj", "nsubjpass"))
    return _Place(index, heads, objects)


def _places(side: Side, words: Container[str]) -> list[_Place]:
    return [
        _place(side, index)
        for index, word in enumerate(side.words)
        if word in words and side.relations[index] not in ("aux", "mwe", "quantmod")
    ]


def _standard(side: Side, index: int) -> list[int]:
    """What a comparative compares with: the Sam of "more books than Sam"."""
    following = range(index + 1, min(index + WORDS_BEFORE_THAN, len(side.words)))
    thans = [i for i in following if side.words[i] == "than"]
    return side.children(thans[0], ("pobj",)) if thans and side.tags[index][2:] == "R" else []


def _opposes(aligned: Alignment, theirs: _Place, ours: _Place) -> bool:
    standards = _standard(aligned.text, theirs.token), _standard(aligned.hypothesis, ours.token)
    if all(standards) and not aligned.any_match(*standards):
        return False
    words = aligned.text.words[theirs.token], aligned.hypothesis.words[ours.token]
    return _VAGUE.isdisjoint(words) or aligned.any_match(theirs.heads, ours.heads)


def opposite_directions(aligned: Alignment) -> Iterator[Evidence]:
    """In the place of a preposition, particle or comparative, the text has only its opposite."""
    text, hypothesis = aligned.text, aligned.hypothesis
    our_words, their_words = _POLES.keys() & hypothesis.words, _POLES.keys() & text.words
    contested = {
        word
        for word in our_words
        for other in their_words
        for axis, end in _POLES[word].items()
        if _POLES[other].get(axis, end) != end
    }
    if not contested:
        return
    anchored: dict[tuple[int, bool], list[_Place]] = {}
    for place in _places(text, their_words):
        for anchor in place.objects or place.heads:
            anchored.setdefault((anchor, bool(place.objects)), []).append(place)
    for ours in _places(hypothesis, contested):
        h = ours.token
        rivals = [
            theirs
            for anchor in ours.objects or ours.heads
            for t in aligned.matches(anchor)
            for theirs in anchored.get((t, bool(ours.objects)), ())
        ]
        for axis, end in _POLES[hypothesis.words[h]].items():
            ends = [(theirs, _POLES[text.words[theirs.token]].get(axis)) for theirs in rivals]
            if all(their_end != end for _, their_end in ends):
                opposed = [p for p, at in ends if at is not None and _opposes(aligned, p, ours)]
                for t in (theirs.token for theirs in opposed[:1]):
                    note = f"{text.spell(t)} is the opposite of {hypothesis.spell(h)}"
                    yield Evidence(note, [t], [h])
