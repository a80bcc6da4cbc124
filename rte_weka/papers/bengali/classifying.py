"""The class of a pair, the side that adds information, and the spans that the two share."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from rte_weka.annotation.corpus import Span
from rte_weka.data.frames import data_frame
from rte_weka.data.pairs import Pairs
from rte_weka.data.schemes import EQUAL, FIRST_ADDS, NO, PARTIAL, SECOND_ADDS
from rte_weka.features.both_ways import both_ways
from rte_weka.features.extraction import problems_of
from rte_weka.features.matching import View, views
from rte_weka.features.provenance import signature
from rte_weka.features.recipe import Recipe
from rte_weka.model.training import Model
from rte_weka.nli.judge import Probabilities
from rte_weka.papers.bengali.spans import shared_spans
from rte_weka.support.errors import InputError
from rte_weka.support.progress import progress

_MOSTLY, _PARTLY, _FEWEST_SHARED = 0.75, 0.4, 3


@dataclass(frozen=True)
class Judgement:
    id: str
    sentence1: str
    sentence2: str
    label: str
    adds: str | None
    """first, second, both or neither. None for NO."""
    first_spans: list[Span]
    second_spans: list[Span]


@dataclass(frozen=True, repr=False)
class Judgements:
    """`predictions` in the input's order, and their `basis`."""

    predictions: list[Judgement]
    basis: str
    """What the labels rest on."""
    signature: str

    def __repr__(self) -> str:
        return f"<Judgements of {len(self.predictions):,} pairs>"

    def to_frame(self) -> Any:
        return data_frame(list(map(asdict, self.predictions)))


def _clash(first: View, second: View) -> bool:
    ours, theirs = first.own.numbers, second.own.numbers
    return (
        first.own.negated != second.own.negated
        or first.has_opposite
        or bool(ours - theirs and theirs - ours)
    )


def by_coverage(first: View, second: View) -> str:
    """The paper's definitions, with a sentence's content words standing for its information."""
    if _clash(first, second) or not (first.coverage and second.coverage):
        return NO
    if bool(first.extra) != bool(second.extra):
        return FIRST_ADDS if first.extra else SECOND_ADDS
    if not first.extra:
        return EQUAL
    # Both add. Where one adds only a little, it is the other that counts.
    if first.coverage >= _MOSTLY > second.coverage:
        return SECOND_ADDS
    shared, most = len(first.own.content) - len(first.extra), max(first.coverage, second.coverage)
    return FIRST_ADDS if most >= _MOSTLY or (shared >= _FEWEST_SHARED and most >= _PARTLY) else NO


def _by_entailment(forward: Probabilities, backward: Probabilities) -> str:
    entails = forward.entailment > 0.5, backward.entailment > 0.5
    return {(True, True): EQUAL, (False, True): SECOND_ADDS, (True, False): FIRST_ADDS}.get(
        entails, NO
    )


def _judged(name: str, sentence1: str, sentence2: str, label: str | None) -> Judgement:
    first, second = views(sentence1, sentence2)
    if label is None:
        label = by_coverage(first, second)
    # The paper defines its third class as the first adding, but its example has both adding.
    third = "first" if not second.extra or second.coverage >= _MOSTLY > first.coverage else "both"
    adds = {EQUAL: "neither", SECOND_ADDS: "second", FIRST_ADDS: third}.get(label)
    spans = shared_spans(first, second), shared_spans(second, first)
    return Judgement(name, sentence1, sentence2, label, adds, *spans)


def _judgements(pairs: Pairs, labels: Iterable[str | None], basis: str, signed: str) -> Judgements:
    predictions = []
    with progress("Spans", len(pairs), "pair", delay=3) as advance:
        for row in zip(pairs.ids, pairs.given_texts, pairs.given_hypotheses, labels, strict=True):
            predictions.append(_judged(*row))
            advance(1)
    return Judgements(predictions, f"The labels rest on {basis}.", signed)


def by_model(pairs: Pairs, model: Model) -> Judgements:
    if model.scheme.classes != PARTIAL.classes:
        raise InputError(
            "That model is not for partial entailment. Use it with `rte-weka predict`."
        )
    source = model.open(pairs, None)
    answers, sizes = model.answer(source), model.data.class_sizes
    seen = ", ".join(label for label, size in zip(PARTIAL.classes, sizes, strict=True) if size)
    basis = (
        f"the {source.recipe.features} features, trained on {model.data.name}, which has the "
        f"classes {seen}"
    )
    return _judgements(
        source.sentences(), [p.label for p in answers.predictions], basis, answers.signature
    )


def by_rule(pairs: Pairs, recipe: Recipe) -> Judgements:
    pairs = pairs.without_bad_rows(problems_of(pairs, recipe))
    if recipe.uses("model"):
        labels = [_by_entailment(*scores) for scores in both_ways(pairs, recipe)]
        basis = "an entailment model run in both directions, with no training on partial entailment"
        return _judgements(
            pairs, labels, basis, signature(recipe.provenance(), classifier="entailment-rule")
        )
    basis = (
        "a fixed rule on shared words, numbers and negation, with no training. --train "
        "FILE does better"
    )
    return _judgements(
        pairs,
        [None] * len(pairs),
        basis,
        signature(recipe.provenance(), classifier="coverage-rule"),
    )
