"""Section 4: the paper's four lexical features, and its decision by class means."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq

from rte_weka.classifiers.base import Fold
from rte_weka.data.dataset import Dataset, Floats
from rte_weka.languages.stems import stem
from rte_weka.languages.text import words
from rte_weka.support.names import Rule


def _matched(first: Iterable[Hashable], second: Iterable[Hashable]) -> int:
    return (Counter(first) & Counter(second)).total()


def _skip_bigrams(stems: Sequence[str]) -> Iterable[tuple[str, str]]:
    return zip(stems, stems[2:], strict=False)


def paper_features(first: str, second: str) -> dict[str, float]:
    """Table 4, on stems, as percentages of the mean length. Count times length is total length."""
    a, b = ([stem(word.form) for word in words(sentence)] for sentence in (first, second))
    matched = {
        "unigram": _matched(a, b),
        "bigram": _matched(pairwise(a), pairwise(b)),
        "lcs": LCSseq.similarity(a, b),
        "skip_gram": 2 * _matched(_skip_bigrams(a), _skip_bigrams(b)),
    }
    return {name: 200 * count / (len(a) + len(b) or 1) for name, count in matched.items()}


def class_means(table: Dataset) -> dict[int, Floats]:
    present = np.unique(table.labels[table.labelled]).astype(int).tolist()
    return {label: table.values[table.labels == label, :-1].mean(axis=0) for label in present}


@dataclass(frozen=True)
class MeansLearner:
    """`nearest` takes the closest class mean. `cascade` is the paper's literal rule: the highest
    class whose means a pair reaches on every feature, and failing all, the lowest class."""

    name: Rule = "nearest"
    library = "rte-weka"

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        found = class_means(table.take(fold.train))
        labels = sorted(found, key=lambda label: -found[label].sum())
        gaps = table.values[fold.test, None, :-1] - np.array([found[label] for label in labels])
        if self.name == "nearest":
            chosen = (gaps**2).sum(axis=2).argmin(axis=1)
        else:
            reaches = (gaps >= 0).all(axis=2)
            reaches[:, -1] = True
            chosen = reaches.argmax(axis=1)
        one_hot: Floats = np.eye(len(table.classes))[np.array(labels)[chosen]]
        return one_hot
