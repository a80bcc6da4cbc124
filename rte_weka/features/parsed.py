"""The feature groups that read parses: the paper's and the extended ones."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from rte_weka.data.pairs import Pairs
from rte_weka.features import extended, paper
from rte_weka.features.alignment import Alignment
from rte_weka.features.base import Group
from rte_weka.features.side import Side
from rte_weka.lexicons.forms import forms
from rte_weka.lexicons.senses import senses
from rte_weka.lexicons.verbs import verbs
from rte_weka.syntax.parse import Parser
from rte_weka.syntax.parsing import parse_ahead, parse_texts, problems_ahead

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe

PAIRS_IN_MEMORY = 1000
_SIDES_IN_MEMORY = 8


def sides(pairs: Pairs, parser: Parser) -> Iterator[tuple[Side, Side]]:
    """Parses all now, and then holds only a thousand pairs' parses at a time."""
    forms()
    parse_ahead(parser, [*pairs.texts, *pairs.hypotheses])
    return _read_back(pairs.texts, pairs.hypotheses, parser)


def _read_back(
    texts: Sequence[str], hypotheses: Sequence[str], parser: Parser
) -> Iterator[tuple[Side, Side]]:
    # Repeated texts tend to be close together, and holding more makes Python's collector crawl.
    side_of = lru_cache(_SIDES_IN_MEMORY)(Side)
    for start in range(0, len(texts), PAIRS_IN_MEMORY):
        part = slice(start, start + PAIRS_IN_MEMORY)
        parses = parse_texts(parser, [*texts[part], *hypotheses[part]])
        for text, hypothesis in zip(texts[part], hypotheses[part], strict=True):
            yield side_of(parses[text]), side_of(parses[hypothesis])


def _long_sentences(pairs: Pairs, recipe: "Recipe") -> dict[int, str]:
    problems = problems_ahead(recipe.make_parser(), [*pairs.texts, *pairs.hypotheses])
    return {
        index: f"in the {role}, {problems[text]}"
        for role, texts in (("hypothesis", pairs.hypotheses), ("text", pairs.texts))
        for index, text in enumerate(texts)
        if text in problems
    }


def _frames(pairs: Pairs, recipe: "Recipe") -> Iterator[paper.Frames]:
    verbs(recipe.reading.verbs)
    return (paper.Frames(*both, recipe.reading) for both in sides(pairs, recipe.make_parser()))


def _aligned(pairs: Pairs, recipe: "Recipe") -> Iterator[extended.Aligned]:
    senses()
    return (extended.Aligned(Alignment(*both)) for both in sides(pairs, recipe.make_parser()))


PAPER = Group(
    paper.FEATURES,
    _frames,
    ("parser", "reading"),
    lambda recipe: "wordnet-3.0" + "+verbocean" * (recipe.reading.verbs != "wordnet"),
    _long_sentences,
)
EXTENDED = Group(
    extended.FEATURES, _aligned, ("parser",), lambda recipe: "wordnet-3.0", _long_sentences
)
