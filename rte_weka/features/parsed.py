"""The feature groups that read parses: the paper's and the extended ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from rte_weka.data.pairs import Pairs
from rte_weka.features import paper
from rte_weka.features.base import Group
from rte_weka.features.extended import columns as extended
from rte_weka.features.extended.alignment import Alignment
from rte_weka.features.extended.repair import repaired
from rte_weka.features.side import Side
from rte_weka.lexicons.forms import forms
from rte_weka.lexicons.senses import senses
from rte_weka.lexicons.verbs import verbs
from rte_weka.support.errors import InputError, TextError
from rte_weka.syntax.parse import Parser
from rte_weka.syntax.parsing import parse_ahead, parse_texts, problems_ahead

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe

PAIRS_IN_MEMORY = 1000
_SIDES_IN_MEMORY = 8


def sides(pairs: Pairs, parser: Parser) -> Iterator[tuple[Side, Side]]:
    """Parses all now, and then holds only a thousand pairs' parses at a time."""
    forms()
    try:
        parse_ahead(parser, [*pairs.texts, *pairs.hypotheses])
    except TextError as error:
        index, pair = next(
            found for found in enumerate(pairs.sentences()) if error.text in found[1]
        )
        role = ("text", "hypothesis")[pair.index(error.text)]
        raise InputError(f"{pairs.place(index)}: in the {role}, {error}") from error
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


def _repaired(pairs: Pairs) -> Pairs:
    texts, hypotheses = (list(map(repaired, side)) for side in (pairs.texts, pairs.hypotheses))
    return replace(pairs, given_texts=texts, given_hypotheses=hypotheses)


def _aligned(pairs: Pairs, recipe: "Recipe") -> Iterator[extended.Aligned]:
    senses()
    analysed = sides(_repaired(pairs), recipe.make_parser())
    return (extended.Aligned(Alignment(*both)) for both in analysed)


PAPER = Group(
    paper.FEATURES,
    _frames,
    ("parser", "reading"),
    lambda recipe: "wordnet-3.0" + "+verbocean" * (recipe.reading.verbs != "wordnet"),
    _long_sentences,
)
EXTENDED = Group(
    extended.FEATURES,
    _aligned,
    ("parser",),
    lambda recipe: "wordnet-3.0",
    lambda pairs, recipe: _long_sentences(_repaired(pairs), recipe),
)
