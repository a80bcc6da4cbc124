"""Drawings of J48's trees and of dependency parses."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, count, pairwise

from rte_weka.render.svg import CHARACTER_WIDTH, OURS, PAPER, Element, add, canvas, label
from rte_weka.render.table import one_line
from rte_weka.syntax.parse import ROOT, Dependency, Parse

_LEAF_WIDTH, _LEVEL_HEIGHT, _ARC_HEIGHT = 132, 66, 22


def decision_tree(graph: str, title: str) -> Element:
    """From the Graphviz text that Weka gives for a tree."""
    labels = dict(re.findall(r'^(N\d+) \[label="(.*?)"', graph, re.MULTILINE))
    edges = re.findall(r'^(N\d+)->(N\d+) \[label="(.*?)"', graph, re.MULTILINE)
    places: dict[str, tuple[float, float]] = {}
    leaves = count()

    def place(node: str, depth: int) -> float:
        below = [place(child, depth + 1) for parent, child, _ in edges if parent == node]
        x = (below[0] + below[-1]) / 2 if below else _LEAF_WIDTH * (0.6 + next(leaves))
        places[node] = x, 20.0 + _LEVEL_HEIGHT * depth
        return x

    place("N0", 0)
    width, height = (max(axis) for axis in zip(*places.values(), strict=True))
    picture = canvas(width + 0.6 * _LEAF_WIDTH, height + 20, title)
    for parent, child, test in edges:
        (x1, y1), (x2, y2) = places[parent], places[child]
        add(picture, "line", x1=x1, y1=y1 + 11, x2=x2, y2=y2 - 11, stroke="#999")
        halo = {"stroke": "white", "stroke_width": 4, "paint_order": "stroke"}
        label(picture, (x1 + 2 * x2) / 3, (y1 + y2) / 2 + 8, test, "middle", font_size=11, **halo)
    for node, (x, y) in places.items():
        colour = {"TRUE": OURS, "FALSE": PAPER}.get(labels[node].split()[0], "#555")
        half = 3.2 * len(labels[node]) + 7
        add(
            picture,
            "rect",
            x=x - half,
            y=y - 11,
            width=2 * half,
            height=22,
            rx=4,
            fill="white",
            stroke=colour,
        )
        label(picture, x, y + 4, labels[node], fill=colour, font_size=11)
    return picture


def _levels(links: Sequence[Dependency]) -> dict[Dependency, int]:
    """Each arc lies one level above those that it spans."""
    levels: dict[Dependency, int] = {}
    tops: dict[int, int] = {}
    for link in sorted(links, key=lambda link: abs(link.governor - link.dependent)):
        gaps = range(*sorted((link.governor, link.dependent)))
        levels[link] = 1 + max((tops.get(gap, 0) for gap in gaps), default=0)
        tops.update(dict.fromkeys(gaps, levels[link]))
    return levels


def _sentence(parse: Parse, tokens: range, marks: Mapping[int, Sequence[str]]) -> Element:
    links = [link for link in parse.collapsed if link.dependent in tokens]
    relations = {link.dependent: link.relation for link in links}
    widths = [
        CHARACTER_WIDTH * max(len(parse.tokens[i].word), len(relations.get(i, "")), 3) + 18
        for i in tokens
    ]
    x = {
        i: end - width / 2 + 6
        for i, end, width in zip(tokens, accumulate(widths), widths, strict=True)
    }
    levels = _levels([link for link in links if link.governor != ROOT])
    base = _ARC_HEIGHT * (max(levels.values(), default=0) + 1.4)
    picture = canvas(sum(widths) + 12, base + 44, one_line(parse.words(tokens)), "monospace")
    for link in links:
        end = x[link.dependent]
        if link.governor == ROOT:
            start, top, route = end, 14.0, f"M{end:.0f} 16V{base:.0f}"
        else:
            start = x[link.governor] + (6 if link.dependent > link.governor else -6)
            top = base - _ARC_HEIGHT * levels[link]
            route = f"M{start:.0f} {base:.0f}V{top:.0f}H{end:.0f}V{base:.0f}"
        add(picture, "path", d=f"{route}l-3-6m6 0l-3 6", fill="none", stroke="#777")
        label(picture, (start + end) / 2, top - 3, one_line(link.relation), font_size=10, fill=OURS)
    for i, width in zip(tokens, widths, strict=True):
        word = add(picture, "g", class_="word", data_features=" ".join(marks.get(i, ())))
        add(
            word,
            "rect",
            x=x[i] - width / 2 + 4,
            y=base + 3,
            width=width - 8,
            height=20,
            rx=4,
            fill="none",
        )
        label(word, x[i], base + 17, one_line(parse.tokens[i].word))
        label(word, x[i], base + 36, parse.tokens[i].tag, font_size=10, fill="#666")
    return picture


def parse_diagrams(parse: Parse, marks: Mapping[int, Sequence[str]]) -> list[Element]:
    """One drawing per sentence. `marks` name the features that each token is evidence for."""
    bounds = pairwise([*parse.sentence_starts, len(parse.tokens)])
    return [_sentence(parse, range(start, end), marks) for start, end in bounds]
