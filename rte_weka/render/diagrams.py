"""Where the words and arcs of a dependency diagram go. A template draws them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from rte_weka.syntax.parse import ROOT, Dependency, Parse

_CHARACTER_WIDTH = 7.3  # of the 12-pixel monospace font
_ARC_HEIGHT = 22


def _levels(links: Sequence[Dependency]) -> dict[Dependency, int]:
    """Each arc lies one level above those that it spans."""
    levels: dict[Dependency, int] = {}
    tops: dict[int, int] = {}
    for link in sorted(links, key=lambda link: abs(link.governor - link.dependent)):
        gaps = range(*sorted((link.governor, link.dependent)))
        levels[link] = 1 + max((tops.get(gap, 0) for gap in gaps), default=0)
        tops.update(dict.fromkeys(gaps, levels[link]))
    return levels


def _sentence(parse: Parse, tokens: range) -> dict[str, Any]:
    links = [link for link in parse.collapsed if link.dependent in tokens]
    relations = {link.dependent: link.relation for link in links}
    widths = [
        round(_CHARACTER_WIDTH * max(len(parse.tokens[i].word), len(relations.get(i, "")), 3) + 18)
        for i in tokens
    ]
    x = {
        i: end - width // 2 + 6
        for i, end, width in zip(tokens, accumulate(widths), widths, strict=True)
    }
    levels = _levels([link for link in links if link.governor != ROOT])
    base = _ARC_HEIGHT * max(levels.values(), default=0) + 32
    arcs = [
        (
            x[link.governor] + (6 if link.dependent > link.governor else -6),
            base - _ARC_HEIGHT * levels[link],
        )
        if link in levels
        else (x[link.dependent], 14)
        for link in links
    ]
    return {
        "title": parse.words(tokens),
        "width": sum(widths) + 12,
        "base": base,
        "words": [(x[i], parse.tokens[i]) for i in tokens],
        "arcs": [
            (*arc, x[link.dependent], link.relation) for arc, link in zip(arcs, links, strict=True)
        ],
    }


def parse_diagrams(parse: Parse) -> list[dict[str, Any]]:
    """One for each sentence."""
    bounds = pairwise([*parse.sentence_starts, len(parse.tokens)])
    return [_sentence(parse, range(start, end)) for start, end in bounds]
