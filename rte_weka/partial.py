"""What the `partial` commands do, as functions. `rte_weka.partial` offers these."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from rte_weka.annotation.agreement import (
    Agreement,
    ClassStatistics,
    agreement_between,
    corpus_statistics,
)
from rte_weka.annotation.corpus import Corpus, from_pairs, read_partial
from rte_weka.data.arff import write_arff
from rte_weka.data.dataset import Dataset
from rte_weka.data.layout import Layout
from rte_weka.papers.bengali.approach import Approach, partial_table
from rte_weka.papers.bengali.classifying import Judgements, classify_partial
from rte_weka.papers.bengali.evaluation import Evaluation, evaluate_partial
from rte_weka.papers.bengali.mining import Mined, Thresholds, mine_folder
from rte_weka.support.files import StrPath, check_output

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
]

CorpusLike: TypeAlias = StrPath | Corpus | Sequence[Sequence[str]]

_WEKA = Approach()
_AS_FOUND = Layout()


def read(source: CorpusLike, layout: Layout = _AS_FOUND) -> Corpus:
    """A pair file, saved annotations, or (first, second) rows."""
    if isinstance(source, str | os.PathLike):
        return read_partial(source, layout)
    return source if isinstance(source, Corpus) else from_pairs(source)


def mine(folder: StrPath, thresholds: Thresholds | None = None, tagging: bool = True) -> Mined:
    """Pair sentences across the articles of each topic. An unusable article is skipped."""
    return mine_folder(Path(folder), thresholds or Thresholds(), tagging)


def agreement(first: CorpusLike, second: CorpusLike, layout: Layout = _AS_FOUND) -> Agreement:
    return agreement_between(read(first, layout), read(second, layout))


def stats(source: CorpusLike, layout: Layout = _AS_FOUND) -> dict[str, ClassStatistics]:
    return corpus_statistics(read(source, layout))


def export(
    source: CorpusLike, output: StrPath, approach: Approach = _WEKA, layout: Layout = _AS_FOUND
) -> Dataset:
    """Write a method's features as ARFF."""
    check_output(output, [source] if isinstance(source, str | os.PathLike) else [])
    corpus = read(source, layout)
    table = partial_table(corpus, approach.method, approach.model([corpus]))
    write_arff(table, output)
    return table


def evaluate(
    train: CorpusLike,
    test: CorpusLike | None = None,
    approach: Approach = _WEKA,
    seed: int = 1,
    layout: Layout = _AS_FOUND,
) -> Evaluation:
    """With no test set, on the paper's class-wise 65/35 split."""
    return evaluate_partial(
        read(train, layout), None if test is None else read(test, layout), approach, seed
    )


def classify(
    source: CorpusLike,
    train: CorpusLike | None = None,
    approach: Approach = _WEKA,
    layout: Layout = _AS_FOUND,
) -> Judgements:
    return classify_partial(
        read(source, layout), None if train is None else read(train, layout), approach
    )
