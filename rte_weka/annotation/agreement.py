"""Tables 1 and 2: how two annotators agree, and what a corpus holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from rte_weka.annotation.corpus import NEGATIVE, Corpus, Item, Span
from rte_weka.data.schemes import PARTIAL
from rte_weka.evaluation.scores import score
from rte_weka.languages.known import cosine, stems_of
from rte_weka.languages.text import normalised, word_forms, words
from rte_weka.support.errors import InputError
from rte_weka.support.progress import notices


@dataclass(frozen=True)
class Dispute:
    id: str
    first: str | None
    second: str | None
    sentence1: str
    sentence2: str


@dataclass(frozen=True)
class ClassAgreement:
    first: int
    second: int
    both: int
    span_agreement: float | None
    """Token precision of the spans, averaged over both directions, from 0 to 1."""


@dataclass(frozen=True)
class Agreement:
    n: int
    kappa: float | None
    observed: float | None
    classes: dict[str, ClassAgreement]
    disputes: list[Dispute]
    left_out: list[str]


def _covered(sentence: str, spans: Sequence[Span]) -> set[int]:
    return {
        i
        for i, word in enumerate(words(sentence))
        if any(start < word.end and word.start < end for start, end in spans)
    }


def _marked(item: Item) -> set[tuple[int, int]]:
    sides = ((item.sentence1, item.first_spans), (item.sentence2, item.second_spans))
    return {(side, word) for side, marked in enumerate(sides) for word in _covered(*marked)}


def _span_agreement(couples: Sequence[tuple[Item, Item]]) -> float | None:
    marks = [(_marked(first), _marked(second)) for first, second in couples]
    precisions = [
        len(a & b) / len(side) if side else 0.0 for a, b in marks if a or b for side in (a, b)
    ]
    return fmean(precisions) if precisions else None


def _by_sentences(corpus: Corpus) -> dict[tuple[str, str, int], Item]:
    """Ids may differ between files, and a pair may occur twice. Mined negatives had no judge."""
    seen: Counter[tuple[str, str]] = Counter()
    keyed = {}
    for item in (item for item in corpus.items if item.kind != NEGATIVE):
        key = normalised(item.sentence1), normalised(item.sentence2)
        seen[key] += 1
        keyed[*key, seen[key]] = item
    return keyed


def _named(problem: str, items: Sequence[Item]) -> list[str]:
    ids = ", ".join(item.id for item in items[:10]) + (", ..." if len(items) > 10 else "")
    return [f"{len(items)} pair(s) {problem}: {ids}"] if items else []


def agreement_between(first: Corpus, second: Corpus) -> Agreement:
    ours, theirs = _by_sentences(first), _by_sentences(second)
    shared = [(ours[key], theirs[key]) for key in ours if key in theirs]
    couples = [(a, b) for a, b in shared if a.label and b.label]
    if not couples:
        problem = "have no pair that both label" if shared else "are on different pairs"
        raise InputError(f"{first.name} and {second.name} {problem}. Annotate one page twice.")
    left_out = [
        *_named(f"only in {first.name}", [ours[key] for key in ours if key not in theirs]),
        *_named(f"only in {second.name}", [theirs[key] for key in theirs if key not in ours]),
        *_named("not labelled in both", [a for a, b in shared if not (a.label and b.label)]),
    ]
    for reason in left_out:
        notices.warning("Left out: %s", reason)
    table = score(
        PARTIAL.classes,
        *np.array([[PARTIAL.classes.index(item.label) for item in couple] for couple in couples]).T,
    )
    classes = {
        label: ClassAgreement(
            int(by_first),
            int(by_second),
            int(both),
            _span_agreement([(a, b) for a, b in couples if a.label == b.label == label]),
        )
        for label in PARTIAL.classes
        for both, by_second, by_first in [table.counts(label)]
    }
    disputes = [
        Dispute(a.id, a.label, b.label, a.sentence1, a.sentence2)
        for a, b in couples
        if a.label != b.label
    ]
    return Agreement(len(couples), table.kappa, table.accuracy, classes, disputes, left_out)


@dataclass(frozen=True)
class ClassStatistics:
    pairs: int
    mean_cosine: float | None


def corpus_statistics(corpus: Corpus) -> dict[str, ClassStatistics]:
    """A cosine that `mine` recorded is used as it is. Any other is computed without tagging."""
    cosines: dict[str, list[float]] = {label: [] for label in PARTIAL.classes}
    for item in corpus.items:
        value = item.cosine
        if value is None:
            value = cosine(*(stems_of(word_forms(s)) for s in (item.sentence1, item.sentence2)))
        cosines.setdefault(item.label or "unlabelled", []).append(value)
    return {
        label: ClassStatistics(len(found), fmean(found) if found else None)
        for label, found in cosines.items()
    }
