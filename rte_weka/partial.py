"""Partial entailment, after Das and Pal's paper on Bengali news. For Bengali and English."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from rte_weka import api
from rte_weka.annotation.agreement import (
    Agreement,
    ClassStatistics,
    agreement_between,
    corpus_statistics,
)
from rte_weka.annotation.corpus import Corpus, read_corpus
from rte_weka.data.dataset import Dataset
from rte_weka.data.layout import Layout
from rte_weka.data.loading import PairsLike
from rte_weka.data.outputs import check_output
from rte_weka.evaluation.trials import Division
from rte_weka.features.sources import as_sources
from rte_weka.model.training import Model
from rte_weka.papers.bengali.approach import Approach
from rte_weka.papers.bengali.classifying import Judgements, by_model, by_rule
from rte_weka.papers.bengali.evaluation import TRAINING_PERCENT, Evaluation, beside_the_paper
from rte_weka.papers.bengali.mining import Mined, Thresholds, mine_folder
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath

__all__ = [
    "Approach",
    "Thresholds",
    "agreement",
    "classify",
    "evaluate",
    "export",
    "mine",
    "read",
    "stats",
    "train",
]

CorpusLike: TypeAlias = PairsLike | Corpus

_DEFAULT = Approach()
_AS_FOUND = Layout()


def read(source: CorpusLike, layout: Layout = _AS_FOUND) -> Corpus:
    """A pair file, saved annotations, a data frame, or (first, second) rows."""
    return read_corpus(source, layout)


def mine(folder: StrPath, thresholds: Thresholds | None = None, tagging: bool = True) -> Mined:
    """Pair sentences across the articles of each topic. An unusable article is skipped."""
    return mine_folder(Path(folder), thresholds or Thresholds(), tagging)


def agreement(first: CorpusLike, second: CorpusLike, layout: Layout = _AS_FOUND) -> Agreement:
    """How far two annotators agree, on classes and on spans."""
    return agreement_between(read(first, layout), read(second, layout))


def stats(source: CorpusLike, layout: Layout = _AS_FOUND) -> dict[str, ClassStatistics]:
    """The pairs in each class, with their mean cosine."""
    return corpus_statistics(read(source, layout))


def export(
    source: CorpusLike,
    output: StrPath,
    approach: Approach = _DEFAULT,
    layout: Layout = _AS_FOUND,
    force: bool = False,
) -> Dataset:
    """Write a method's features as ARFF."""
    check_output(output, [source], force)
    return api.export(read(source, layout).pairs, output, approach.recipe, force=True)


def evaluate(
    train: CorpusLike | Sequence[StrPath],
    test: CorpusLike | None = None,
    approach: Approach = _DEFAULT,
    seed: int = 1,
    layout: Layout = _AS_FOUND,
) -> Evaluation:
    """Train and test a method. With no test set, on the paper's class-wise 65/35 split."""
    training = [read(source, layout).pairs for source in as_sources(train)]  # type: ignore[arg-type]
    split = Division(TRAINING_PERCENT, seed=seed, class_wise=True)
    testing = split if test is None else read(test, layout).pairs
    return beside_the_paper(api.evaluate(training, testing, approach.decider(), approach.recipe)[0])


def train(
    sources: CorpusLike | Sequence[StrPath],
    approach: Approach = _DEFAULT,
    layout: Layout = _AS_FOUND,
) -> Model:
    """A model for `classify`, `rte_weka.predict` or `rte_weka.save_model`."""
    training = [read(source, layout).pairs for source in as_sources(sources)]  # type: ignore[arg-type]
    return api.train(training, approach.decider(), approach.recipe)


_train = train


def classify(
    source: CorpusLike,
    train: CorpusLike | Sequence[StrPath] | Model | None = None,
    approach: Approach = _DEFAULT,
    layout: Layout = _AS_FOUND,
) -> Judgements:
    """Each pair's class, the side that adds, and the shared spans. `train` may be a model."""
    pairs = read(source, layout).pairs
    if train is not None:
        return by_model(
            pairs, train if isinstance(train, Model) else _train(train, approach, layout)
        )
    if approach.method == "paper" or approach.classifier is not None:
        raise InputError("That method learns from examples. Add --train FILE, or use the default.")
    return by_rule(pairs, approach.recipe)
