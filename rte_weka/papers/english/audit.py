"""Why our figures differ from the paper's: protocols, open readings, features and parsers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import numpy as np

from rte_weka.classifiers.weka import (
    GAMMA,
    PAPER_CLASSIFIERS,
    Weka,
    smo_with_gamma,
)
from rte_weka.data.dataset import Floats
from rte_weka.data.frames import data_frame
from rte_weka.evaluation.results import Cell, Result, run_cells
from rte_weka.evaluation.scores import percent
from rte_weka.evaluation.studies import CURVE_PERCENTAGES, CURVE_SEEDS, on_a_share, with_features
from rte_weka.evaluation.trials import Division, Trial, make_trial
from rte_weka.features.provenance import signature
from rte_weka.features.recipe import Recipe
from rte_weka.features.shipped import OTHER_READINGS
from rte_weka.java.jvm import weka_version
from rte_weka.papers.english.conclusions import Conclusion, conclusions_of
from rte_weka.papers.english.reproduction import table_cells
from rte_weka.papers.english.verdicts import Pooling, Verdict, pooling, verdict_on

AUDITED = (2, 3, 4, 5)
SEEDS = 100
GAMMAS = (0.01, 0.1, GAMMA, 10, 30)


@dataclass(frozen=True)
class Protocols:
    """What one cell's training data gives under each protocol."""

    cell: str
    paper: float
    ours: float
    splits: list[float]
    folds: float
    training: float


@dataclass(frozen=True)
class Variation:
    """The same cells with one thing changed."""

    name: str
    accuracies: dict[str, float]
    development_folds: float
    """Mean ten-fold accuracy on the development sets: the only figure fit to choose by."""
    pairs_changed: float | None


@dataclass(frozen=True)
class Gamma:
    gamma: float
    dataset: str
    test: float
    folds: float
    training: float


@dataclass(frozen=True)
class Worth:
    feature: str
    fires_when_true: float | None
    fires_when_false: float | None
    dropped: dict[str, float]
    """By classifier: the change in mean test accuracy without the feature."""
    alone: dict[str, float]


@dataclass(frozen=True)
class CurvePoint:
    classifier: str
    percent: int
    accuracy: float


@dataclass(frozen=True)
class Shift:
    feature: str
    pairs_changed: float
    mean_change: float


@dataclass(frozen=True)
class SecondParser:
    parser: str
    shifts: list[Shift]
    accuracies: dict[str, float]


@dataclass(frozen=True, repr=False)
class Audit:
    """What `rte-weka audit --format json` prints."""

    signature: str
    verdicts: list[Verdict]
    pooling: list[Pooling]
    protocols: list[Protocols]
    readings: list[Variation]
    gammas: list[Gamma]
    features: list[Worth]
    learning_curve: list[CurvePoint]
    trees: dict[str, str]
    """J48's trees for Table 3, in Graphviz's language."""
    second_parser: SecondParser | None
    conclusions: Sequence[Conclusion] = ()

    def __repr__(self) -> str:
        return f"<Audit of {len(self.verdicts)} published figures>"

    def to_frame(self) -> Any:
        """A row for each published accuracy."""
        rows = [vars(verdict) | vars(verdict.figures["accuracy"]) for verdict in self.verdicts]
        return data_frame(rows).drop(columns="figures")


def _accuracies(cells: Sequence[Cell], description: str) -> list[float]:
    return [result.accuracy for result in run_cells(cells, description)]


def _on(cell: Cell, trial: Trial) -> Cell:
    return replace(cell, trial=trial)


def _folded(cell: Cell) -> Cell:
    return _on(cell, make_trial(cell.trial.train, Division()))


def _on_training_data(cell: Cell) -> Cell:
    return _on(cell, make_trial(cell.trial.train, cell.trial.train))


def _protocols(results: Sequence[Result]) -> list[Protocols]:
    def training(cell: Cell) -> tuple[str, int, str]:
        return cell.trial.train.name, len(cell.trial.train.features), cell.classifier.name

    distinct = {training(result.cell): result.cell for result in results}
    runs = [
        run
        for cell in distinct.values()
        for run in (
            _folded(cell),
            _on_training_data(cell),
            *(
                _on(cell, make_trial(cell.trial.train, Division(67, seed=s + 1)))
                for s in range(SEEDS)
            ),
        )
    ]
    rows = np.reshape(_accuracies(runs, "Protocols"), (len(distinct), -1)).tolist()
    found = dict(zip(distinct, rows, strict=True))
    return [
        Protocols(
            result.cell.key,
            result.accuracy - (result.gap or 0),
            result.accuracy,
            splits,
            folds,
            trained,
        )
        for result in results
        for folds, trained, *splits in [found[training(result.cell)]]
    ]


def _table_3(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.table == 3]


def _all_rows(cells: Sequence[Cell]) -> Floats:
    return np.vstack(
        list({cell.dataset: cell.trial.data.values for cell in _table_3(cells)}.values())
    )


def _variation(name: str, cells: Sequence[Cell], chosen: Sequence[Cell]) -> Variation:
    accuracies = _accuracies([*cells, *map(_folded, _table_3(cells))], name)
    changed = (_all_rows(cells) != _all_rows(chosen)).any(axis=1)
    by_cell = {cell.key: accuracy for cell, accuracy in zip(cells, accuracies, strict=False)}
    return Variation(
        name, by_cell, fmean(accuracies[len(cells) :]), percent(changed.sum(), len(changed))
    )


def _with_gamma(cell: Cell, gamma: float) -> Cell:
    return (
        replace(cell, classifier=Weka("smo", smo_with_gamma(gamma)))
        if cell.classifier.name == "smo"
        else cell
    )


def _readings(cells: Sequence[Cell], recipe: Recipe) -> list[Variation]:
    variants = {"chosen": cells} | {
        name: table_cells(AUDITED, replace(recipe, reading=reading))
        for name, reading in OTHER_READINGS.items()
    }
    variants["default-gamma"] = [_with_gamma(cell, GAMMAS[0]) for cell in cells]
    return [_variation(name, variant, cells) for name, variant in variants.items()]


def _gammas(cells: Sequence[Cell]) -> list[Gamma]:
    return [
        Gamma(
            gamma,
            cell.dataset,
            *_accuracies([tuned, _folded(tuned), _on_training_data(tuned)], "Gamma"),
        )
        for cell in _table_3(cells)
        if cell.classifier.name == "smo"
        for gamma in GAMMAS
        for tuned in [_with_gamma(cell, gamma)]
    ]


def _by_classifier(cells: Sequence[Cell], description: str) -> dict[str, float]:
    results = run_cells(cells, description)
    return {
        name: fmean(r.accuracy for r in results if r.cell.classifier.name == name)
        for name in PAPER_CLASSIFIERS
    }


def _worth(cells: Sequence[Cell]) -> list[Worth]:
    def using(features: list[str]) -> dict[str, float]:
        return _by_classifier([with_features(cell, features) for cell in cells], "Features")

    names = [feature.name for feature in cells[0].trial.data.features]
    rows, whole = _all_rows(cells), using(names)
    fires, true = rows > 0, rows[:, -1] == 0
    return [
        Worth(
            name,
            percent(fires[true, column].sum(), true.sum()),
            percent(fires[~true, column].sum(), (~true).sum()),
            {c: score - whole[c] for c, score in using([n for n in names if n != name]).items()},
            using([name]),
        )
        for column, name in enumerate(names)
    ]


def _learning_curve(cells: Sequence[Cell]) -> list[CurvePoint]:
    steps = {
        share: [on_a_share(cell, share, seed + 1) for cell in cells for seed in range(CURVE_SEEDS)]
        for share in CURVE_PERCENTAGES
    } | {100: list(cells)}
    return [
        CurvePoint(classifier, share, accuracy)
        for share, runs in steps.items()
        for classifier, accuracy in _by_classifier(runs, "Learning curve").items()
    ]


def parser_shifts(cells: Sequence[Cell], recipe: Recipe) -> SecondParser:
    others = table_cells([3], recipe)
    change = np.abs(_all_rows(others) - _all_rows(cells))
    shifts = [
        Shift(feature.name, float(100 * (column > 0).mean()), float(column.mean()))
        for feature, column in zip(cells[0].trial.data.features, change.T, strict=False)
    ]
    accuracies = {result.cell.key: result.accuracy for result in run_cells(others)}
    return SecondParser(recipe.provenance()["parser"], shifts, accuracies)


def run_audit(recipe: Recipe, second_parser: Recipe | None = None) -> Audit:
    cells = table_cells(AUDITED, recipe)
    second = parser_shifts(cells, second_parser) if second_parser else None
    results = run_cells(cells)
    j48 = Weka.named("j48")
    audit = Audit(
        signature(recipe.provenance(), weka=weka_version()),
        list(map(verdict_on, results)),
        [pooling(results, classifier) for classifier in ("smo", "j48")],
        _protocols(results),
        _readings(cells, recipe),
        _gammas(cells),
        _worth(_table_3(cells)),
        _learning_curve(_table_3(cells)),
        {
            c.dataset: j48.train(c.trial.train).graph()
            for c in _table_3(cells)
            if c.classifier == j48
        },
        second,
    )
    return replace(audit, conclusions=conclusions_of(audit))
