"""The feature sets, and the recipe that says how pairs become a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rte_weka.data.dataset import DECIMALS
from rte_weka.data.pairs import Pairs
from rte_weka.features import extended, neural, paper
from rte_weka.features.alignment import Alignment
from rte_weka.features.base import Feature, Finding
from rte_weka.features.reading import Reading
from rte_weka.features.repair import repaired
from rte_weka.features.side import Side
from rte_weka.lexicons.forms import forms
from rte_weka.lexicons.senses import senses
from rte_weka.lexicons.verbs import verbs
from rte_weka.nli.models import ENGLISH_MODEL, NeuralModel
from rte_weka.nli.scoring import Probabilities, probabilities
from rte_weka.support.errors import InputError
from rte_weka.support.extras import require_extra
from rte_weka.support.names import VERSION, FeatureSetName, ParserName, require_choice
from rte_weka.syntax.parse import Parser
from rte_weka.syntax.parsing import check_ahead, make_parser, parse_ahead, parse_texts

_PAIRS_IN_MEMORY = 1000
_SIDES_IN_MEMORY = 8


@dataclass(frozen=True)
class FeatureSet:
    revision: str
    """Names the exact values. Stored models rely on it, so a released revision never changes."""
    features: tuple[Feature[Any], ...]
    classifier: str
    """The default."""


FEATURE_SETS: dict[FeatureSetName, FeatureSet] = {
    "paper": FeatureSet("paper-1", paper.FEATURES, "j48"),
    "extended": FeatureSet("extended-2", extended.FEATURES, "ridge"),
    "neural": FeatureSet("neural-1", extended.FEATURES + neural.FEATURES, "ridge"),
}


@dataclass(frozen=True)
class Recipe:
    features: FeatureSetName = "paper"
    parser: ParserName = "stanford"
    reading: Reading = field(default_factory=Reading)
    task_label: bool = False
    stanza_model: str | None = None
    neural_model: str | None = None

    def __post_init__(self) -> None:
        require_choice("feature set", self.features, FeatureSetName)
        require_choice("parser", self.parser, ParserName)
        if self.stanza_model and self.parser != "stanza":
            raise InputError("--stanza-model is for Stanza. Add --parser stanza.")
        if self.neural_model and self.features != "neural":
            raise InputError("--neural-model is for the neural features. Add --features neural.")
        if self.features != "paper":  # only the paper's features have readings
            object.__setattr__(self, "reading", Reading())

    @property
    def feature_set(self) -> FeatureSet:
        return FEATURE_SETS[self.features]

    @property
    def model(self) -> NeuralModel | None:
        return (
            NeuralModel(str(self.neural_model or ENGLISH_MODEL))
            if self.features == "neural"
            else None
        )

    def make_parser(self) -> Parser:
        return make_parser(self.parser, self.stanza_model)

    def provenance(self) -> dict[str, str]:
        """What produces the values, as ARFF comments and signatures record it."""
        uses_verbocean = self.features == "paper" and self.reading.verbs != "wordnet"
        parts = {
            "rte-weka": VERSION,
            "features": self.feature_set.revision,
            "parser": self.make_parser().identity,
            "lexicons": "wordnet-3.0" + "+verbocean" * uses_verbocean,
            "reading": self.reading.departures(),
            "model": self.model.identity if self.model else "",
        }
        return {key: value for key, value in parts.items() if value}


@dataclass(frozen=True)
class Explanation:
    text: Side
    hypothesis: Side
    findings: dict[str, Finding]

    @property
    def values(self) -> dict[str, float]:
        """As an ARFF file holds them."""
        return {name: round(finding.value, DECIMALS) for name, finding in self.findings.items()}


def explanations(pairs: Pairs, recipe: Recipe) -> Iterator[Explanation]:
    """Every feature of every pair, in order, holding only a thousand pairs' parses at a time."""
    # Anything missing should stop the run now, and not after minutes of parsing.
    for extra in {recipe.features, recipe.parser} & {"neural", "stanza"}:
        require_extra(extra)
    if recipe.features == "paper":
        verbs(recipe.reading.verbs)
    else:
        senses()
    forms()
    parser = recipe.make_parser()
    typed = pairs
    if recipe.features != "paper":
        pairs = replace(
            pairs,
            texts=[*map(repaired, pairs.texts)],
            hypotheses=[*map(repaired, pairs.hypotheses)],
        )
    texts, scores = [*pairs.texts, *pairs.hypotheses], None
    if recipe.model:
        check_ahead(parser, texts)
        scores = probabilities(recipe.model, typed.texts, typed.hypotheses)
    parse_ahead(parser, texts)
    return _explain_parsed(pairs, recipe, parser, scores)


def _explain_parsed(
    pairs: Pairs, recipe: Recipe, parser: Parser, scores: Sequence[Probabilities] | None
) -> Iterator[Explanation]:
    features: dict[str, Callable[[Any], Finding]] = {
        f.name: f.compute for f in recipe.feature_set.features
    }
    # Repeated texts tend to be close together, and holding more makes Python's collector crawl.
    side_of = lru_cache(_SIDES_IN_MEMORY)(Side)
    for start in range(0, len(pairs), _PAIRS_IN_MEMORY):
        texts = pairs.texts[start : start + _PAIRS_IN_MEMORY]
        hypotheses = pairs.hypotheses[start : start + _PAIRS_IN_MEMORY]
        parses = parse_texts(parser, [*texts, *hypotheses])
        for row, pair in enumerate(zip(texts, hypotheses, strict=True), start):
            text, hypothesis = side_of(parses[pair[0]]), side_of(parses[pair[1]])
            given: object
            if recipe.features == "paper":
                given = paper.Frames(text, hypothesis, recipe.reading)
            else:
                given = extended.Aligned(
                    Alignment(text, hypothesis), scores[row] if scores else None
                )
            yield Explanation(
                text, hypothesis, {name: compute(given) for name, compute in features.items()}
            )
