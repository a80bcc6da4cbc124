"""NLTK's RTE classifier: its own six features, and maximum entropy trained by GIS."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from rte_weka.classifiers.base import Classifier, Rule, learnable, one_hot
from rte_weka.data.dataset import Attribute, Dataset, Floats
from rte_weka.data.pairs import Pairs


def with_nltk_features(data: Dataset, sources: Sequence[Pairs]) -> Dataset:
    """`sources` hold the sentences of the rows, in order."""
    from nltk.classify.rte_classify import rte_features

    sentences = (pair for pairs in sources for pair in pairs.sentences())
    rows = [rte_features(SimpleNamespace(text=text, hyp=hyp)) for text, hyp in sentences]
    values = np.column_stack([[list(row.values()) for row in rows], data.labels])
    attributes = (*map(Attribute, rows[0]), data.attributes[-1])
    return replace(data, attributes=attributes, values=values, path=None)


def _feature_sets(data: Dataset) -> list[Any]:
    class Hashable(dict[str, float]):
        __hash__ = object.__hash__  # type: ignore[assignment]

    return [Hashable(zip(data.feature_names, row, strict=False)) for row in data.values.tolist()]


@dataclass(frozen=True)
class Maxent(Classifier):
    name = "nltk-rte"
    library = "nltk"

    def train(self, data: Dataset) -> Rule:
        from nltk.classify.maxent import GISEncoding, MaxentClassifier

        class EncodedOnce(GISEncoding):  # type: ignore[misc]
            """NLTK would encode every example again in each iteration."""

            encode = cache(GISEncoding.encode)

        data = learnable(data)
        examples = list(zip(_feature_sets(data), data.labels.astype(int).tolist(), strict=True))
        with np.errstate(all="ignore"):  # it takes the log of counts that may be zero
            encoding = EncodedOnce.train(examples)
            model = MaxentClassifier.train(examples, "GIS", trace=0, encoding=encoding)

        def distributions(rows: Dataset) -> Floats:
            return one_hot(model.classify_many(_feature_sets(rows)), rows)

        return Rule(distributions)
