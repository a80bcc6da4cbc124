"""The class of a pair, the side that adds information, and the spans that the two share."""

from collections.abc import Iterable
from dataclasses import dataclass

from rte_weka.annotation.corpus import (
    CLASSES,
    EQUAL,
    FIRST_ADDS,
    NO,
    SECOND_ADDS,
    Corpus,
    Item,
    Span,
)
from rte_weka.classifiers.base import Fold, first_trains, require_two_classes
from rte_weka.data.dataset import stacked
from rte_weka.features.matching import View, views
from rte_weka.features.sources import report_unlabelled, signature
from rte_weka.nli.scoring import Probabilities
from rte_weka.papers.bengali.approach import (
    Approach,
    both_ways,
    labels_only,
    partial_table,
    provenance,
)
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


@dataclass(frozen=True)
class Judgements:
    predictions: list[Judgement]
    basis: str
    """What the labels rest on."""
    signature: str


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


def _trained_labels(corpus: Corpus, train: Corpus, approach: Approach) -> Iterable[str]:
    learner, model, known = approach.learner(), approach.model([train, corpus]), labels_only(train)
    require_two_classes(known, train.name)
    report_unlabelled(known)
    tables = [partial_table(part, approach.method, model) for part in (train, corpus)]
    rows = first_trains(*tables)
    distributions = learner.distributions(
        stacked(tables), Fold(rows.train[known.labelled], rows.test)
    )
    return [CLASSES[code] for code in distributions.argmax(axis=1)]


def _judged(item: Item, label: str | None) -> Judgement:
    first, second = views(item.sentence1, item.sentence2)
    if label is None:
        label = by_coverage(first, second)
    # The paper defines its third class as the first adding, but its example has both adding.
    third = "first" if not second.extra or second.coverage >= _MOSTLY > first.coverage else "both"
    adds = {EQUAL: "neither", SECOND_ADDS: "second", FIRST_ADDS: third}.get(label)
    spans = shared_spans(first, second), shared_spans(second, first)
    return Judgement(item.id, item.sentence1, item.sentence2, label, adds, *spans)


def classify_partial(corpus: Corpus, train: Corpus | None, approach: Approach) -> Judgements:
    model = approach.model([corpus, train] if train else [corpus])
    labels: Iterable[str | None]
    if train:
        labels, decider = _trained_labels(corpus, train, approach), approach.learner().name
        seen = ", ".join(
            label for label in CLASSES if any(item.label == label for item in train.items)
        )
        basis = (
            f"the {approach.method} method, trained on {train.name}, which has the classes {seen}"
        )
    elif approach.method == "paper" or approach.classifier:
        raise InputError(
            "That method learns from examples. Add --train FILE, or use the default method."
        )
    elif model:
        labels, decider = (
            [_by_entailment(*scores) for scores in both_ways(corpus, model)],
            "entailment-rule",
        )
        basis = "an entailment model run in both directions, with no training on partial entailment"
    else:
        labels, decider = [None] * len(corpus.items), "coverage-rule"
        basis = (
            "a fixed rule on shared words, numbers and negation, with no training. --train "
            "FILE does better"
        )
    predictions = []
    with progress("Spans", len(corpus.items), "pair", delay=3) as advance:
        for item, label in zip(corpus.items, labels, strict=True):
            predictions.append(_judged(item, label))
            advance(1)
    signed = signature(provenance(approach.method, model), classifier=decider)
    return Judgements(predictions, f"The labels rest on {basis}.", signed)
