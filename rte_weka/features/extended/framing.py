"""Modality and reporting: the hypothesis states outright what the text only frames."""

from collections.abc import Iterator

from rte_weka.features.base import Evidence
from rte_weka.features.extended.alignment import Alignment
from rte_weka.features.extended.clauses import predicates
from rte_weka.features.extended.keys import is_month_may
from rte_weka.features.side import Side
from rte_weka.syntax.parse import ROOT

_MODALS = frozenset(
    "may might could would should can if whether unless perhaps possibly allegedly".split()
)
_NON_FACTIVE = frozenset(
    "allege accuse ask attempt believe call claim consider demand expect fear hope intend "
    "likely need offer plan predict promise propose seek suggest suspect think threaten "
    "try urge want".split()
)
_REPORTING = frozenset("say tell report announce state add write confirm".split())
_EMBEDDING_RELATIONS = ("xcomp", "ccomp", "pcomp", "prep", "vmod", "dobj")


def _is_among(side: Side, index: int, words: frozenset[str]) -> bool:
    """The month May, a Mr Hope and a tin can frame nothing."""
    root = side.roots[index]
    if root not in words:
        return False
    if root == "may":
        return not is_month_may(side, index)
    return not (side.is_name(index) or (root in _MODALS and side.tags[index].startswith("NN")))


def _frames(side: Side, index: int, words: frozenset[str]) -> list[int]:
    """Those of the words that qualify a predicate, or govern the clause that it is in."""
    around = side.children(index, ("aux", "mark", "advmod"))
    while side.relations[index] in _EMBEDDING_RELATIONS and side.governors[index] != ROOT:
        index = side.governors[index]
        if index in around:  # a parse can hold a cycle
            break
        around.append(index)
    return [token for token in around if _is_among(side, token, words)]


def _only_in_text(aligned: Alignment, words: frozenset[str]) -> Iterator[Evidence]:
    text, hypothesis = aligned.text, aligned.hypothesis
    if words.isdisjoint(text.roots):
        return
    ours = {h for h in range(len(hypothesis.roots)) if _is_among(hypothesis, h, words)}
    # A verb does not frame itself: "called a strike" is outright.
    for h in (h for h in predicates(hypothesis) if ours <= {h}):
        framed = [(t, _frames(text, t, words)) for t in aligned.matches(h)]
        if framed and all(frames for _, frames in framed):
            t, frames = framed[0]
            yield Evidence(f"{text.spell(frames[0])} ... {text.spell(t)}", [frames[0], t], [h])


def hedges(aligned: Alignment) -> Iterator[Evidence]:
    return _only_in_text(aligned, _MODALS | _NON_FACTIVE)


def reports(aligned: Alignment) -> Iterator[Evidence]:
    return _only_in_text(aligned, _REPORTING)
