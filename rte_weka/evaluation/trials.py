"""A trial is the rows and the way that they are divided. A result is one learner's run on it."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rte_weka.classifiers.base import (
    Fold,
    Learner,
    Predictions,
    first_trains,
    predict_folds,
    require_two_classes,
)
from rte_weka.classifiers.folds import cross_validation, percentage_split
from rte_weka.classifiers.weka import WekaLearner, weka_version
from rte_weka.data.arff import file_for_weka
from rte_weka.data.dataset import Dataset, aligned, stacked
from rte_weka.data.labels import entailment_class
from rte_weka.data.layout import Layout
from rte_weka.evaluation.scores import Score
from rte_weka.features.sets import Recipe
from rte_weka.features.sources import (
    Source,
    SourceLike,
    open_source,
    report_shared_pairs,
    report_unlabelled,
    require_compatible,
    signature,
)
from rte_weka.java import jvm
from rte_weka.papers.english.published import Published
from rte_weka.support.errors import InputError
from rte_weka.support.progress import progress
from rte_weka.support.threads import in_order


@dataclass(frozen=True)
class Division:
    """How to divide one table: by percentage, or else into folds."""

    split: float | None = None
    folds: int = 10
    seed: int = 1

    def __str__(self) -> str:
        how = f"folds={self.folds}" if self.split is None else f"split={self.split:g}"
        return f"{how},seed={self.seed}"

    def of(self, table: Dataset) -> list[Fold]:
        if self.split is None:
            return cross_validation(table, self.folds, self.seed)
        return [percentage_split(table, self.split, self.seed)]

    def weka_options(self) -> list[str]:
        how = (
            ["-x", str(self.folds)]
            if self.split is None
            else ["-split-percentage", str(self.split)]
        )
        return [*how, "-s", str(self.seed)]


@dataclass(frozen=True, eq=False)
class Trial:
    train: Dataset
    test: Dataset | Division
    table: Dataset
    """The training rows, then any test rows."""
    folds: Sequence[Fold]
    sources: Sequence[Source] = ()
    true_label: str | None = None

    @property
    def protocol(self) -> str:
        return "test-set" if isinstance(self.test, Dataset) else str(self.test)

    @property
    def positive(self) -> str | None:
        """The class whose precision and recall are shown."""
        return entailment_class(self.table.classes, self.true_label)

    def divided(self, test: Dataset | Division) -> "Trial":
        return replace(
            make_trial(self.train, test), sources=self.sources, true_label=self.true_label
        )

    def select(self, features: Sequence[str]) -> "Trial":
        """The same rows with only these features."""
        test = self.test.select(features) if isinstance(self.test, Dataset) else self.test
        return replace(
            self, train=self.train.select(features), test=test, table=self.table.select(features)
        )

    def weka_options(self) -> list[str]:
        # -v and -o leave out the training score and the model, so that Weka prints one count.
        options = ["-t", str(file_for_weka(self.train)), "-v", "-o"]
        if isinstance(self.test, Dataset):
            return [*options, "-T", str(file_for_weka(self.test))]
        return options + self.test.weka_options()


def make_trial(train: Dataset, test: Dataset | Division) -> Trial:
    require_two_classes(train, train.name)
    if isinstance(test, Division):
        trial = Trial(train, test, train, test.of(train))
    else:
        trial = Trial(
            train, aligned(test, train), stacked([train, test]), [first_trains(train, test)]
        )
    labelled = trial.table.labelled
    if not any(labelled[fold.test].any() for fold in trial.folds):
        raise InputError(
            f"{test.name if isinstance(test, Dataset) else train.name} has no labelled rows to test "
            "on. Add labels, or use `rte-weka predict`."
        )
    return trial


def open_trial(
    train: SourceLike, test: SourceLike | Division, recipe: Recipe, layout: Layout
) -> Trial:
    """Every check runs on both sources before either is parsed."""
    given = [train] if isinstance(test, Division) else [train, test]
    sources = [open_source(source, recipe, layout) for source in given]
    require_compatible(sources)
    outlines = [source.outline() for source in sources]
    make_trial(outlines[0], test if isinstance(test, Division) else outlines[1])
    for outline in outlines:
        report_unlabelled(outline)
    for source in sources[1:]:
        report_shared_pairs(sources[0].fingerprints(), source.fingerprints(), source.name)
    tables = [source.table() for source in sources]
    trial = make_trial(tables[0], test if isinstance(test, Division) else tables[1])
    return replace(trial, sources=sources, true_label=layout.true_label)


@dataclass(frozen=True, eq=False)
class Cell:
    """One learner on one trial, and its place in the paper if it has one."""

    trial: Trial
    learner: Learner
    table: int | None = None
    task: str | None = None
    paper: Published | None = None

    @property
    def dataset(self) -> str:
        tested = self.trial.test if isinstance(self.trial.test, Dataset) else self.trial.train
        corpus = re.fullmatch(r"(rte\d)-(dev|test)( \(\w+\))?", tested.name)
        return corpus[1] if corpus else tested.name

    @property
    def key(self) -> str:
        return "/".join(
            filter(
                None,
                [
                    f"table-{self.table}" if self.table else "",
                    self.dataset,
                    self.task,
                    self.learner.name,
                ],
            )
        )

    @property
    def weka_args(self) -> list[str] | None:
        """The arguments after `java -cp weka.jar` that make Weka print this cell's count."""
        if isinstance(self.learner, WekaLearner):
            return self.learner.arguments(self.trial.weka_options())
        return None

    @property
    def signature(self) -> str:
        table = self.trial.table
        known = next((s.provenance for s in self.trial.sources if s.provenance), table.provenance)
        return signature(
            known,
            **({"task-label": "yes"} if "task" in (a.name for a in table.features) else {}),
            weka=weka_version(),
            classifier=self.learner.name,
            protocol=self.trial.protocol,
            data=table.digest(),
        )

    def forecast(self, repeats: int = 1) -> None:
        if isinstance(self.learner, WekaLearner):
            folds = self.trial.folds
            self.learner.forecast(self.trial.table.take(folds[0].train), len(folds) * repeats)

    def run(self) -> "Result":
        started = time.perf_counter()
        predictions = predict_folds(self.learner, self.trial.table, self.trial.folds)
        return Result(self, predictions, time.perf_counter() - started)


@dataclass(frozen=True, eq=False)
class Result:
    cell: Cell
    predictions: Predictions
    seconds: float

    @property
    def score(self) -> Score:
        return self.predictions.score

    @property
    def accuracy(self) -> float:
        return 100 * self.score.correct / self.score.n

    @property
    def precision(self) -> float | None:
        return self.score.precision(self.cell.trial.positive)

    @property
    def recall(self) -> float | None:
        return self.score.recall(self.cell.trial.positive)

    @property
    def gap(self) -> float | None:
        """Our accuracy less the paper's."""
        return self.accuracy - float(self.cell.paper.accuracy) if self.cell.paper else None


def run_cells(cells: Sequence[Cell], description: str = "Evaluating") -> list[Result]:
    results = []
    for cell in cells:
        cell.forecast()
    with progress(description, len(cells), "run", delay=3) as advance:
        for result in in_order(Cell.run, cells, jvm.cores()):
            results.append(result)
            advance(1)
    return results
