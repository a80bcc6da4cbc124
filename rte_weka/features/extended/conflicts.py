"""Ways in which a hypothesis can share the text's words and still not follow from it."""

import re
from collections.abc import Iterator
from itertools import product

from rte_weka.features.base import Evidence
from rte_weka.features.extended.alignment import Alignment
from rte_weka.features.extended.clauses import arguments, is_negated, predicates
from rte_weka.features.extended.converses import converses
from rte_weka.features.extended.keys import is_named
from rte_weka.features.extended.opposites import WORDS_BEFORE_THAN
from rte_weka.features.side import Side
from rte_weka.lexicons.senses import senses

_SYMMETRIC = frozenset(
    "meet marry married resemble equal border match fight merge date similar "
    "identical close next".split()
)
_DIRECTED_ROLE = re.compile(r"nsubj|dobj|iobj|poss|prep_(?!with$|near$|beside$|next_to$)\w+")
_UNIVERSAL = frozenset(["all", "every", "each", "only", "always"])
_PARTIAL = frozenset(["some", "several", "few", "many", "most", "sometimes"])


def _evidence(aligned: Alignment, t: int, h: int, relation: str) -> Evidence:
    return Evidence(f"{aligned.text.spell(t)} {relation} {aligned.hypothesis.spell(h)}", [t], [h])


def _corresponds(aligned: Alignment, t: int, h: int) -> bool:
    if aligned.hypothesis.tags[h] == "PRP":
        return aligned.text.person(t) == aligned.hypothesis.person(h)
    return h in aligned.links and aligned.links[h].token == t


def swapped_arguments(aligned: Alignment) -> Iterator[Evidence]:
    """The hypothesis's actor is the text's undergoer, or two arguments have changed places."""
    for h, link in aligned.links.items():
        has_dependents = h in aligned.hypothesis.collapsed_children or aligned.hypothesis.is_verb(h)
        if (
            has_dependents
            and aligned.hypothesis.roots[h] not in _SYMMETRIC
            and link.how != "converse"
        ):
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
    if not crossed:
        return []
    straight = sum(
        aligned.any_match(theirs, [h])
        for theirs, ours in ((their_actors, actors), (their_undergoers, undergoers))
        for h in ours
    )
    return crossed if len(crossed) > straight else []


def _is_compared_anew(aligned: Alignment, h: int, role: str) -> bool:
    """With fewer in place of more, the two who are compared must change places."""
    side = aligned.hypothesis
    return role == "prep_than" and any(
        side.tags[word] in ("JJR", "RBR") and word not in aligned.links
        for word in range(max(side.governors[h] - WORDS_BEFORE_THAN, 0), side.governors[h])
    )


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

    ours = [d for d in dependents(aligned.hypothesis, head) if not _is_compared_anew(aligned, *d)]
    if len(ours) < 2:
        return []
    couples = list(product(dependents(aligned.text, their_head), ours))
    # A repeated word may be linked to its other use, though it has kept its role.
    kept = {
        h
        for (t, was), (h, now) in couples
        if was == now and aligned.any_match([t], [h]) and not aligned.hypothesis.is_name(h)
    }
    moves = {
        (was, now): (t, h)
        for (t, was), (h, now) in couples
        if was != now and h not in kept and _corresponds(aligned, t, h)
    }
    return [pair for (was, now), pair in moves.items() if (now, was) in moves]


def converse_roles(aligned: Alignment) -> Iterator[Evidence]:
    """The one who buys in the text sells in the hypothesis."""
    for h in (h for h in aligned.words if h not in aligned.links):
        for t in aligned.converses_of(h) if aligned.hypothesis.is_verb(h) else ():
            if _have_the_same_parties(aligned, t, h):
                yield _evidence(aligned, t, h, "is the converse of")
                break


def _have_the_same_parties(aligned: Alignment, t: int, h: int) -> bool:
    if is_negated(aligned.text, t) != is_negated(aligned.hypothesis, h):
        return False
    theirs, ours = arguments(aligned.text, t), arguments(aligned.hypothesis, h)
    same_thing = not (theirs[1] and ours[1]) or aligned.any_match(theirs[1], ours[1])
    return same_thing and aligned.any_match(theirs[0], ours[0])


def polarity_clashes(aligned: Alignment) -> Iterator[Evidence]:
    """A predicate is negated on one side only, or is the opposite of the text's."""
    text, hypothesis = aligned.text, aligned.hypothesis
    negated = [word for _, word in hypothesis.frame.negations if hypothesis.is_verb(word)]
    # "Is" and "has" are too light to be aligned, but can still be denied.
    stated: dict[str, dict[bool, int]] = {}
    for t in predicates(text):
        stated.setdefault(text.roots[t], {}).setdefault(is_negated(text, t), t)
    for t in (text.governors[no] for no in text.having(("neg",))) if negated else ():
        if text.roots[t] in stated and is_negated(text, t):  # denied in a lower clause
            stated[text.roots[t]].setdefault(True, t)
    for h in dict.fromkeys(predicates(hypothesis) + negated):
        matches = list(aligned.matches(h) or stated.get(hypothesis.roots[h], {}).values())
        if matches and all(is_negated(text, t) != is_negated(hypothesis, h) for t in matches):
            yield _evidence(aligned, matches[0], h, "differs in polarity from")
    for h, t in aligned.rivals:
        opposite = text.roots[t] in senses().antonyms.get(hypothesis.roots[h], ())
        if (
            opposite
            and not hypothesis.tags[h].startswith("NN")
            and not (hypothesis.is_verb(h) and text.roots[t] in converses(hypothesis, h))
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
