"""From a corpus to a feature table, and the learner for each method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from rte_weka.annotation.corpus import CLASSES, Corpus
from rte_weka.classifiers.base import Fold, Learner
from rte_weka.classifiers.weka import WekaLearner
from rte_weka.data.dataset import DECIMALS, Attribute, Dataset, Floats, nominal
from rte_weka.features.coverage import lexical_features
from rte_weka.features.extraction import placing_errors
from rte_weka.features.matching import views
from rte_weka.features.neural import log_odds
from rte_weka.java import jvm
from rte_weka.languages.text import is_bengali, normalised
from rte_weka.nli.models import ENGLISH_MODEL, MULTILINGUAL_MODEL, NeuralModel
from rte_weka.nli.scoring import Probabilities, probabilities
from rte_weka.papers.bengali.baseline import MeansLearner, paper_features
from rte_weka.support.errors import InputError
from rte_weka.support.names import VERSION, Method, Rule, require_choice
from rte_weka.support.progress import progress

_CLASSIFIER = f"weka.classifiers.trees.RandomForest -num-slots {jvm.cores()}"


@dataclass(frozen=True)
class BalancedLearner:
    """A Weka classifier whose rare classes get a lower bar.

    Probabilities are divided by the root of each class's size, so 30 to 1 is judged as 5.5 to 1.
    """

    weka: WekaLearner
    library = "weka"

    @property
    def name(self) -> str:
        return self.weka.name

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        sizes = np.bincount(table.labels[fold.train].astype(np.intp), minlength=len(table.classes))
        lifted: Floats = self.weka.distributions(table, fold) * (sizes > 0) / np.sqrt(sizes.clip(1))
        return lifted


@dataclass(frozen=True)
class Approach:
    method: Method = "weka"
    rule: Rule = "nearest"
    """For the paper's method."""
    classifier: str | None = None
    """For the other two."""
    neural_model: str | None = None

    def __post_init__(self) -> None:
        require_choice("method", self.method, Method)
        require_choice("rule", self.rule, Rule)
        if self.neural_model and self.method != "neural":
            raise InputError("--neural-model is for the neural method. Add --method neural.")
        if self.classifier and self.method == "paper":
            raise InputError("The paper's method has no classifier. Drop --classifier.")
        if self.rule != "nearest" and self.method != "paper":
            raise InputError("--rule is for the paper's method. Add --method paper.")

    def learner(self) -> Learner:
        if self.method == "paper":
            return MeansLearner(self.rule)
        return BalancedLearner(
            WekaLearner.named(self.classifier)
            if self.classifier
            else WekaLearner("random-forest", _CLASSIFIER)
        )

    def model(self, corpora: Sequence[Corpus]) -> NeuralModel | None:
        """One model for all the corpora, as training and test scores must be comparable."""
        if self.method != "neural":
            return None
        bengali = any(
            is_bengali(item.sentence1 + " " + item.sentence2)
            for corpus in corpora
            for item in corpus.items
        )
        return NeuralModel(self.neural_model or (MULTILINGUAL_MODEL if bengali else ENGLISH_MODEL))


def both_ways(corpus: Corpus, model: NeuralModel) -> list[tuple[Probabilities, Probabilities]]:
    """For each pair: whether the first sentence entails the second, and the reverse."""
    first, second = (
        list(map(normalised, side)) for side in (corpus.pairs.texts, corpus.pairs.hypotheses)
    )
    with placing_errors(replace(corpus.pairs, texts=first, hypotheses=second)):
        scores = probabilities(model, first + second, second + first)
    return list(zip(scores[: len(first)], scores[len(first) :], strict=True))


def _model_features(forward: Probabilities, backward: Probabilities) -> dict[str, float]:
    odds = log_odds(forward), log_odds(backward)
    ways = {"forward": forward, "backward": backward}
    return {
        f"{way}_{name}": value
        for way, scores in ways.items()
        for name, value in scores._asdict().items()
    } | {
        "forward_log_odds": odds[0],
        "backward_log_odds": odds[1],
        "least_log_odds": min(odds),
        "both_entail": forward.entailment * backward.entailment,
    }


def _rows(corpus: Corpus, method: Method, model: NeuralModel | None) -> Iterator[dict[str, float]]:
    scores = both_ways(corpus, model) if model else None
    with progress("Features", len(corpus.items), "pair", delay=3) as advance:
        for index, item in enumerate(corpus.items):
            if method == "paper":
                yield paper_features(item.sentence1, item.sentence2)
            else:
                features = lexical_features(*views(item.sentence1, item.sentence2))
                yield features | (_model_features(*scores[index]) if scores else {})
            advance(1)


def provenance(method: Method, model: NeuralModel | None) -> dict[str, str]:
    return {"rte-weka": VERSION, "features": f"partial-{method}-1"} | (
        {"model": model.identity} if model else {}
    )


def labels_only(corpus: Corpus) -> Dataset:
    codes = [[np.nan if item.label is None else CLASSES.index(item.label)] for item in corpus.items]
    return Dataset(corpus.name, (nominal("class", CLASSES),), np.array(codes, dtype=np.float64))


def partial_table(corpus: Corpus, method: Method, model: NeuralModel | None = None) -> Dataset:
    labels, rows = labels_only(corpus), _rows(corpus, method, model)
    first = next(rows)
    values = np.array([np.fromiter(row.values(), float) for row in chain([first], rows)]).round(
        DECIMALS
    )
    attributes = (*map(Attribute, first), *labels.attributes)
    return Dataset(
        corpus.name, attributes, np.hstack([values, labels.values]), provenance(method, model)
    )
