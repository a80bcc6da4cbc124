"""Words for one event seen from its two ends: buy and sell, taller and shorter."""

from functools import cache

from rte_weka.features.extended.clauses import arguments
from rte_weka.features.side import Side
from rte_weka.lexicons.senses import senses

_CONVERSE_VERBS = (
    ("buy purchase acquire", "sell"),
    ("borrow", "lend loan"),
    ("receive take get", "give send donate"),
    ("receive earn", "pay"),
    ("inherit", "bequeath"),
    ("import", "export"),
    ("learn", "teach"),
    ("follow succeed", "precede"),
    ("lose", "beat defeat"),
)
_OTHER_PARTY = frozenset(["iobj", "prep_to", "prep_from", "prep_than", "prep_against"])


@cache
def _converse_verbs() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for ends in _CONVERSE_VERBS:
        for ours, theirs in (ends, ends[::-1]):
            for verb in ours.split():
                found.setdefault(verb, []).extend(theirs.split())
    return found


def converses(side: Side, index: int) -> list[str]:
    """The roots that say the same as this word once its two parties change places."""
    if side.tags[index] in ("JJR", "RBR"):
        return sorted(senses().antonyms.get(side.roots[index], ()))
    return _converse_verbs().get(side.roots[index], []) if side.is_verb(index) else []


def parties(side: Side, index: int) -> tuple[list[int], list[int]]:
    """Who acts, and who is at the other end: the buyer and the seller, or the two compared."""
    actors, undergoers = arguments(side, index)
    # Parsers often hang "from Tom" on the noun before it.
    others = [
        member
        for head in [index, *undergoers]
        for link in side.collapsed_children.get(head, ())
        if link.relation in _OTHER_PARTY
        for member in side.name(link.dependent)
    ]
    return actors, others or undergoers
