"""A cell is one classifier on one trial. Running it gives per-pair predictions, and a result."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rte_weka.classifiers.base import Classifier, chosen
from rte_weka.classifiers.calibration import led_by
from rte_weka.classifiers.weka import Weka
from rte_weka.data.dataset import Dataset, Flags, Floats, Indices
from rte_weka.data.frames import data_frame
from rte_weka.evaluation.answers import Answers, answers_for
from rte_weka.evaluation.scores import Score, flat, score
from rte_weka.evaluation.trials import Trial
from rte_weka.features.provenance import signature
from rte_weka.features.recipe import TASK, feature_set_of, listed
from rte_weka.java.jvm import weka_version
from rte_weka.support.errors import InputError
from rte_weka.support.progress import progress
from rte_weka.support.threads import in_order


class Published(NamedTuple):
    """A paper's figures as printed, since the digits say which counts could have given them."""

    accuracy: str
    precision: str | None = None
    recall: str | None = None

    def numbers(self) -> dict[str, float | None]:
        return {name: float(figure) if figure else None for name, figure in self._asdict().items()}


@dataclass(frozen=True, eq=False, repr=False)
class Cell:
    """One classifier on one trial, and its place in a paper if it has one."""

    trial: Trial
    classifier: Classifier
    table: int | None = None
    task: str | None = None
    paper: Published | None = None

    def __repr__(self) -> str:
        return f"<Cell {self.key}>"

    @property
    def dataset(self) -> str:
        """What is tested on. A challenge's own test, or its divided training set, is `rte1`."""
        tested = self.trial.test if isinstance(self.trial.test, Dataset) else None
        name = tested.name if tested else self.trial.train.name
        corpus = re.fullmatch(rf"(rte\d)-{'test' if tested else 'dev'}( \(\w+\))?", name)
        return corpus[1] if corpus else name

    @property
    def features(self) -> str | None:
        """The feature set, with what was added to it or left out."""
        made, name = self.trial.data.provenance, feature_set_of(self.trial.data)
        added = [*(own.partition("@")[0] for own in listed(made, "own")), *listed(made, "columns")]
        changes = [
            *(f"+{each}" for each in added),
            *(f"-{each}" for each in listed(made, "without")),
        ]
        return name and " ".join([name, *changes])

    @property
    def key(self) -> str:
        place = f"table-{self.table}" if self.table else ""
        return "/".join(filter(None, [place, self.dataset, self.task, self.classifier.name]))

    @cached_property
    def weka_args(self) -> list[str] | None:
        """The arguments after `java -cp weka.jar` that make Weka print this cell's count."""
        if isinstance(self.classifier, Weka) and (options := self.trial.weka_options()):
            return self.classifier.arguments(options)
        return None

    @cached_property
    def signature(self) -> str:
        data = self.trial.data
        return signature(
            data.provenance,
            **({"task-label": "yes"} if TASK in data.feature_names else {}),
            weka=weka_version(),
            classifier=self.classifier.name,
            protocol=self.trial.protocol,
            data=data.digest(),
        )

    def details(self) -> str | None:
        """Weka's own model, summary and confusion matrix. It trains again to give them."""
        is_weka = isinstance(self.classifier, Weka)
        return self.classifier.details(self.trial.data, self.trial.folds) if is_weka else None  # type: ignore[attr-defined]

    def record(self, found: Score | None) -> dict[str, Any]:
        nothing = np.array([], np.intp)
        measures = (found or score(self.trial.data.classes, nothing, nothing)).measures(
            self.trial.scheme.positive
        )
        return {
            "table": self.table,
            "train": self.trial.train.name,
            "dataset": self.dataset,
            "task": self.task,
            "features": self.features,
            "classifier": self.classifier.name,
            "library": self.classifier.library,
            **(measures if found else dict.fromkeys(measures)),
            "paper": self.paper.numbers() if self.paper else None,
            "signature": self.signature,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """For the tested `rows` of the data, fold by fold: the `gold` and `predicted` classes."""

    data: Dataset
    rows: Indices
    distributions: Floats

    def __repr__(self) -> str:
        return f"<Predictions for {len(self.rows):,} rows>"

    @property
    def gold(self) -> Indices:
        return self.data.labels[self.rows].astype(np.intp)

    @property
    def predicted(self) -> Indices:
        return chosen(self.distributions)

    @property
    def right(self) -> Flags:
        return np.asarray(self.predicted == self.gold)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One classifier's `accuracy`, `precision`, `recall`, `score` and `predictions`."""

    cell: Cell
    predictions: Predictions
    seconds: float

    def __repr__(self) -> str:
        named = " ".join(filter(None, [self.cell.key, self.cell.features]))
        return f"<Result {named}: accuracy {self.accuracy:.2f} on {self.score.n:,.10g} rows>"

    @cached_property
    def score(self) -> Score:
        found, data = self.predictions, self.predictions.data
        weights = None if data.weights is None else data.weights[found.rows]
        return score(data.classes, found.gold, found.predicted, weights)

    @property
    def accuracy(self) -> float:
        return 100 * self.score.correct / self.score.n

    @property
    def precision(self) -> float | None:
        return self.score.precision(self.cell.trial.scheme.positive)

    @property
    def recall(self) -> float | None:
        return self.score.recall(self.cell.trial.scheme.positive)

    @property
    def gap(self) -> float | None:
        """Our accuracy less the paper's."""
        return self.accuracy - float(self.cell.paper.accuracy) if self.cell.paper else None

    @cached_property
    def answers(self) -> Answers:
        """Pair by pair, in the input's order, with the classifier's own probabilities."""
        cell, graded, scheme = self.cell, self.cell.classifier.graded(), self.cell.trial.scheme
        run = (
            self if graded == cell.classifier else run_cells([replace(cell, classifier=graded)])[0]
        )
        order = np.argsort(self.predictions.rows)
        labels, weights = self.predictions.predicted[order], run.predictions.distributions[order]
        weights = np.nan_to_num(weights).clip(1e-9)
        chances = led_by(labels.clip(0), weights / weights.sum(axis=1, keepdims=True))
        sources, rows = cell.trial.sources, self.predictions.rows[order]
        if isinstance(cell.trial.test, Dataset):
            sources, rows = sources[-1:], rows - len(cell.trial.train)
        return answers_for(sources, rows, scheme, labels, chances, scheme, cell.signature)

    def record(self) -> dict[str, Any]:
        return self.cell.record(self.score) | {"gap": self.gap}

    def to_frame(self) -> Any:
        """One row of scores. `answers.to_frame()` has a row for each pair."""
        return data_frame([flat(self.record())])


def shared_signature(cells: Sequence[Cell]) -> str:
    """What all the cells' signatures share."""
    first, *others = (cell.signature.split("|") for cell in cells)
    return "|".join(part for part in first if all(part in other for other in others))


def attempt_cells(cells: Sequence[Cell], description: str) -> list[Result | InputError]:
    """Folds run side by side, and cells that train on the same rows share one fit."""
    fits: dict[object, list[tuple[int, int]]] = {}
    for index, cell in enumerate(cells):
        folds = cell.trial.folds
        cell.classifier.forecast(cell.trial.train.take(folds[0].train), len(folds))
        for number, fold in enumerate(folds):
            key = id(cell.classifier), id(cell.trial.train), fold.train.tobytes()
            fits.setdefault(key, []).append((index, number))

    def run(users: list[tuple[int, int]]) -> tuple[list[Floats] | InputError, float]:
        started, cell = time.perf_counter(), cells[users[0][0]]
        tests = (cells[i].trial.data.take(cells[i].trial.folds[n].test) for i, n in users)
        try:
            trained = cell.classifier.train(
                cell.trial.data.take(cell.trial.folds[users[0][1]].train)
            )
            return list(map(trained.distributions, tests)), time.perf_counter() - started
        except InputError as error:
            return error, 0.0

    parts: dict[tuple[int, int], Floats] = {}
    seconds, failures = [0.0] * len(cells), dict[int, InputError]()
    with progress(description, len(fits), "fit", delay=3) as advance:
        for users, (outcome, taken) in zip(
            fits.values(), in_order(run, fits.values()), strict=True
        ):
            for place, (index, number) in enumerate(users):
                seconds[index] += taken
                if isinstance(outcome, InputError):
                    failures.setdefault(index, outcome)
                else:
                    parts[index, number] = outcome[place]
            advance(1)

    def result(index: int, trial: Trial) -> Result:
        rows = np.concatenate([fold.test for fold in trial.folds])
        distributions = np.concatenate([parts[index, n] for n in range(len(trial.folds))])
        return Result(cells[index], Predictions(trial.data, rows, distributions), seconds[index])

    return [failures.get(index) or result(index, cell.trial) for index, cell in enumerate(cells)]


def run_cells(cells: Sequence[Cell], description: str = "Evaluating") -> list[Result]:
    outcomes = attempt_cells(cells, description)
    for failure in (outcome for outcome in outcomes if isinstance(outcome, InputError)):
        raise failure
    return [outcome for outcome in outcomes if isinstance(outcome, Result)]
