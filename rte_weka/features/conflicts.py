"""Ways in which a hypothesis can share the text's words and still not follow from it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from rte_weka.features.alignment import Alignment, is_named
from rte_weka.features.base import Evidence
from rte_weka.features.paper import by_what_they_count, counted
from rte_weka.features.side import Side
from rte_weka.lexicons.senses import senses
from rte_weka.syntax.frames import controlling_subjects
from rte_weka.syntax.parse import ROOT

_SYMMETRIC = frozenset(
    "meet marry married resemble equal border match fight merge date similar "
    "identical close next".split()
)
_DIRECTED_ROLE = re.compile(r"nsubj|dobj|iobj|poss|prep_(?!with$|near$|beside$|next_to$)\w+")
_CONVERSES = frozenset(
    "buy sell give take lend borrow import export".split()
)  # one event, two views
_NEGATIVE_PRONOUNS = frozenset(["nobody", "none", "nothing", "neither", "noone"])
_DENYING_VERBS = frozenset(
    "fail refuse deny decline forget neglect prevent stop cease unable".split()
)
_UNIVERSAL = frozenset(["all", "every", "each", "only", "always"])
_PARTIAL = frozenset(["some", "several", "few", "many", "most", "sometimes"])
_NAMING_RELATIONS = ("nn", "conj", "appos")


def _evidence(aligned: Alignment, t: int, h: int, relation: str) -> Evidence:
    return Evidence(f"{aligned.text.spell(t)} {relation} {aligned.hypothesis.spell(h)}", [t], [h])


def arguments(side: Side, verb: int) -> tuple[list[int], list[int]]:
    """Who acts and who is acted on, in the active or the passive, with their other names."""
    links = side.collapsed_children.get(verb, ())
    actors = [link.dependent for link in links if link.relation in ("nsubj", "agent")]
    undergoers = [link.dependent for link in links if link.relation in ("dobj", "nsubjpass")]
    governor, relation = side.governors[verb], side.relations[verb]
    if relation == "rcmod":  # "who" stands for the noun before it
        actors, undergoers = (
            [governor if side.tags[i] in ("WP", "WDT") else i for i in role]
            for role in (actors, undergoers)
        )
    elif relation == "vmod":
        (undergoers if side.tags[verb] == "VBN" else actors).append(governor)
    elif relation == "xcomp" and not actors:
        actors = controlling_subjects(side, verb)
    elif relation == "conj" and not actors and not side.children(verb, ("auxpass", "nsubjpass")):
        actors = side.children(governor, ("nsubj",))

    def widened(role: list[int]) -> list[int]:
        return [index for head in role for index in side.phrase(head, _NAMING_RELATIONS)]

    return widened(actors), widened(undergoers)


def _corresponds(aligned: Alignment, t: int, h: int) -> bool:
    if aligned.hypothesis.tags[h] == "PRP":
        return _person(aligned.text, t) == _person(aligned.hypothesis, h)
    return h in aligned.links and aligned.links[h].token == t


def swapped_arguments(aligned: Alignment) -> Iterator[Evidence]:
    """The hypothesis's actor is the text's undergoer, or two arguments have changed places."""
    for h in aligned.links:
        if aligned.hypothesis.roots[h] not in _SYMMETRIC:
            # One reading without a swap is enough.
            readings = (
                _crossed(aligned, t, h) or _exchanged(aligned, t, h) for t in aligned.matches(h)
            )
            if (first := next(readings)) and all(readings):
                yield from (_evidence(aligned, *pair, "has another role than") for pair in first)


def _crossed(aligned: Alignment, their_verb: int, verb: int) -> list[tuple[int, int]]:
    def shared(theirs: list[int], ours: list[int]) -> list[tuple[int, int]]:
        return [(t, h) for t, h in product(theirs, ours) if _corresponds(aligned, t, h)]

    if not (aligned.hypothesis.is_verb(verb) and aligned.text.is_verb(their_verb)):
        return []
    actors, undergoers = arguments(aligned.hypothesis, verb)
    their_actors, their_undergoers = arguments(aligned.text, their_verb)
    # With no object, a subject may undergo: "the vase broke".
    crossed = shared(their_actors, undergoers) if their_undergoers else []
    crossed += shared(their_undergoers, actors) if undergoers else []
    straight = shared(their_actors, actors) + shared(their_undergoers, undergoers)
    return crossed if len(crossed) > len(straight) else []


def _exchanged(aligned: Alignment, their_head: int, head: int) -> list[tuple[int, int]]:
    """Two dependents that each have the other's role, as in "from Rome to Paris"."""

    def dependents(side: Side, index: int) -> list[tuple[int, str]]:
        found = [link.dependent for link in side.collapsed_children.get(index, ())]
        # Parsers often hang "to Rome" on the noun before it.
        found += [
            d.dependent
            for i in found
            for d in side.collapsed_children.get(i, ())
            if d.relation in ("prep_to", "prep_from")
        ]
        return [
            (i, side.roles[i].replace("iobj", "prep_to"))
            for i in found
            if _DIRECTED_ROLE.fullmatch(side.roles[i])
        ]

    couples = product(dependents(aligned.text, their_head), dependents(aligned.hypothesis, head))
    moves = {
        (was, now): (t, h)
        for (t, was), (h, now) in couples
        if was != now and _corresponds(aligned, t, h)
    }
    return [pair for (was, now), pair in moves.items() if (now, was) in moves]


def _person(side: Side, index: int) -> str:
    word = side.words[index]
    return {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}.get(word, word)


def is_negated(side: Side, index: int) -> bool:
    children, governor = side.children(index), side.governors[index]
    for child in children:
        is_argument = side.relations[child] in ("nsubj", "nsubjpass", "dobj")
        if side.relations[child] == "neg" and side.words[
            min(child + 1, len(side.words) - 1)
        ] not in ("only", "just"):
            return True
        if is_argument and (
            side.words[child] in _NEGATIVE_PRONOUNS or side.children(child, ("neg",))
        ):
            return True
        if side.words[child] == "longer" and side.words[child - 1] == "no":
            return True
    if governor == ROOT or side.relations[index] not in ("xcomp", "ccomp", "pcomp"):
        return False
    return side.words[governor] == "without" or (
        side.roots[governor] in _DENYING_VERBS and not side.children(governor, ("neg",))
    )


def predicates(side: Side) -> list[int]:
    """The words that head a clause which the side asserts."""
    heads = side.having(("root",))
    return heads + [
        child for head in heads for child in side.children(head, ("conj", "xcomp", "ccomp"))
    ]


def polarity_clashes(aligned: Alignment) -> Iterator[Evidence]:
    """A predicate is negated on one side only, or is the opposite of the text's."""
    text, hypothesis = aligned.text, aligned.hypothesis
    negated = [word for _, word in hypothesis.frame.negations if hypothesis.is_verb(word)]
    # "Is" and "has" are too light to be aligned, but can still be denied.
    stated: dict[str, dict[bool, int]] = {}
    for t in predicates(text):
        stated.setdefault(text.roots[t], {}).setdefault(is_negated(text, t), t)
    for h in dict.fromkeys(predicates(hypothesis) + negated):
        matches = list(aligned.matches(h) or stated.get(hypothesis.roots[h], {}).values())
        if matches and all(is_negated(text, t) != is_negated(hypothesis, h) for t in matches):
            yield _evidence(aligned, matches[0], h, "differs in polarity from")
    for h, t in aligned.rivals:
        opposite = text.roots[t] in senses().antonyms.get(hypothesis.roots[h], ())
        if (
            opposite
            and not hypothesis.tags[h].startswith("NN")
            and hypothesis.roots[h] not in _CONVERSES
            and is_negated(text, t) == is_negated(hypothesis, h)
        ):
            yield _evidence(aligned, t, h, "is the opposite of")


def changed_names(aligned: Alignment) -> Iterator[Evidence]:
    """The hypothesis has a name that the text lacks, where the text has another."""
    text, hypothesis = aligned.text, aligned.hypothesis
    for h, t in aligned.rivals:
        if is_named(hypothesis, h) and is_named(text, t):
            same_place = text.roles[t] == hypothesis.roles[h]
            if same_place and (hypothesis.roles[h] != "nn" or _same_context(aligned, t, h)):
                yield _evidence(aligned, t, h, "is not")


def _same_context(aligned: Alignment, t: int, h: int) -> bool:
    """A first name counts as changed only where all else matches: titles vary freely."""
    return (
        t + 1 in aligned.matches(h + 1)
        and aligned.text.governors[t] in aligned.matches(aligned.hypothesis.governors[h])
        and len(aligned.links) == len(aligned.words) - 1
    )


def changed_numbers(aligned: Alignment) -> Iterator[Evidence]:
    """An exact number, date or unit of the hypothesis is another in the text."""
    text, hypothesis = aligned.text, aligned.hypothesis
    by_unit = by_what_they_count(text, text.quantities)
    units_of: dict[Decimal | str, dict[str | None, int]] = {}
    for theirs in text.quantities:
        units_of.setdefault(theirs.value, {}).setdefault(counted(text, theirs), theirs.tokens[0])
    for ours in hypothesis.quantities:
        h, unit = ours.tokens[0], counted(hypothesis, ours)
        same_value = units_of.get(ours.value, {})
        in_range = h in aligned.links and aligned.links[h].how == "in range"
        if (hypothesis.words[h] == "one" and not unit) or unit in same_value or in_range:
            continue
        if unit in by_unit and (unit or (not same_value and h not in aligned.links)):
            yield _evidence(aligned, next(iter(by_unit[unit].values())).tokens[0], h, "is not")
        elif (
            same_value
            and ours.entity not in aligned.links
            and all(_are_rival_units(unit, other) for other in same_value)
        ):
            yield _evidence(aligned, next(iter(same_value.values())), h, "has another unit than")


def _are_rival_units(first: str | None, second: str | None) -> bool:
    return first in senses().units and second in senses().units


def widened_quantifiers(aligned: Alignment) -> Iterator[Evidence]:
    """The hypothesis says of all what the text says of some."""
    text, hypothesis = aligned.text, aligned.hypothesis
    for h, word in enumerate(hypothesis.words) if _UNIVERSAL.isdisjoint(text.words) else ():
        if word in _UNIVERSAL:
            for noun in aligned.matches(hypothesis.governors[h]):
                weaker = [
                    t
                    for t in text.children(noun)
                    if text.words[t] in _PARTIAL or text.tags[t] == "CD"
                ]
                yield from (_evidence(aligned, t, h, "is less than") for t in weaker[:1])
