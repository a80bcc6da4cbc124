"""NLTK's RTE classifier: its own six features, and maximum entropy trained by GIS."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from rte_weka.classifiers.base import Fold, require_two_classes
from rte_weka.data.dataset import Dataset, Floats
from rte_weka.data.pairs import Pairs


def _encoding(examples: Sequence[tuple[dict[str, int], int]]) -> Any:
    """NLTK's own, but encoding each example once, and not again in every iteration."""
    from nltk.classify.maxent import GISEncoding

    encoding = GISEncoding.train(examples)
    encode = encoding.encode
    known = {(id(f), label): encode(f, label) for f, _ in examples for label in encoding.labels()}
    encoding.encode = lambda f, label: known.get((id(f), label)) or encode(f, label)
    return encoding


class NltkLearner:
    name = "nltk-rte"
    library = "nltk"

    def __init__(self, sources: Sequence[Pairs]) -> None:
        """`sources` hold the sentences of the table's rows, in order."""
        from nltk.classify.rte_classify import rte_features

        self._features = [
            rte_features(SimpleNamespace(text=text, hyp=hypothesis))
            for pairs in sources
            for text, hypothesis in zip(pairs.texts, pairs.hypotheses, strict=True)
        ]

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        from nltk.classify import MaxentClassifier

        require_two_classes(table.take(fold.train), "A training fold")
        examples = [(self._features[row], int(table.labels[row])) for row in fold.train]
        with np.errstate(all="ignore"):  # it takes the log of counts that may be zero
            model = MaxentClassifier.train(examples, "GIS", trace=0, encoding=_encoding(examples))
        predicted = model.classify_many([self._features[row] for row in fold.test])
        one_hot: Floats = np.eye(len(table.classes))[predicted]
        return one_hot
