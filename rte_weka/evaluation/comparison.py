"""Weka beside scikit-learn and NLTK, on exactly the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rte_weka.classifiers.base import Fold, labelled_part
from rte_weka.classifiers.nltk_rte import NltkLearner
from rte_weka.classifiers.scikit import SCIKIT_SYSTEMS, TWINS, ScikitLearner
from rte_weka.classifiers.weka import PAPER_CLASSIFIERS, SHORT_NAMES, WekaLearner
from rte_weka.data.dataset import Dataset, Floats
from rte_weka.data.pairs import Pairs
from rte_weka.evaluation.significance import corrected_t_test, holm, mcnemar
from rte_weka.evaluation.trials import Cell, Division, Result, Trial
from rte_weka.features.sources import default_classifier
from rte_weka.java import jvm
from rte_weka.support.errors import InputError, ResourceError
from rte_weka.support.progress import progress
from rte_weka.support.threads import in_order

OVERLAP_ALONE = "word-overlap"
SYSTEMS = (*PAPER_CLASSIFIERS, *SCIKIT_SYSTEMS, OVERLAP_ALONE, NltkLearner.name)
SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Contest:
    systems: Sequence[str] = ()
    """Names from SYSTEMS, or Weka classifiers. The default is all of SYSTEMS."""
    against: str | None = None
    """What the others are tested against. The default is the feature set's classifier."""
    repeats: int | None = None
    """How many seeds of a division to run. The default is ten of a split, and one of folds."""

    def __post_init__(self) -> None:
        for name in filter(None, [*self.systems, self.against]):
            _proper_name(name)  # refuse a mistake before any parsing


def _proper_name(system: str) -> str:
    return system if system in SYSTEMS else WekaLearner.named(system).name


@dataclass(frozen=True)
class Entry:
    """One system's runs, one for each repeat, or the reason why it has none."""

    cell: Cell
    runs: Sequence[Result] = ()
    problem: str | None = None

    @property
    def name(self) -> str:
        return self.cell.learner.name


@dataclass(frozen=True)
class Difference:
    system: str
    other: str
    points: float
    """The system's accuracy less the other's, over all repeats."""
    p: float | None
    p_holm: float | None = None

    @property
    def significant(self) -> bool | None:
        return None if self.p_holm is None else self.p_holm < SIGNIFICANT


@dataclass(frozen=True)
class Disagreement:
    id: str
    label: str
    weka: str
    scikit_learn: str
    text: str | None
    hypothesis: str | None


@dataclass(frozen=True)
class Twins:
    weka: str
    scikit_learn: str
    agreement: float
    disagreements: Sequence[Disagreement]


@dataclass(frozen=True)
class Comparison:
    entries: Sequence[Entry]
    twins: Sequence[Twins]
    test: str
    differences: Sequence[Difference]
    notes: Sequence[str]


def _sentences(trial: Trial) -> tuple[list[Pairs], str | None]:
    try:
        return [source.pairs() for source in trial.sources], None
    except (InputError, ResourceError) as error:
        return [], f"{NltkLearner.name} is left out, as it needs the sentences. {error}"


def _cells(trial: Trial, names: Sequence[str]) -> tuple[list[Cell], list[str], list[Pairs]]:
    cells, notes = [], []
    sentences, problem = _sentences(trial)
    for name in names:
        if name in SCIKIT_SYSTEMS:
            cells.append(Cell(trial, ScikitLearner(name)))
        elif name == NltkLearner.name:
            cells += [Cell(trial, NltkLearner(sentences))] if sentences else []
            notes += [problem] if problem else []
        elif name != OVERLAP_ALONE:
            cells.append(Cell(trial, WekaLearner.named(name)))
        elif any(feature.name == "word_overlap" for feature in trial.table.features):
            cells.append(
                Cell(trial.select(["word_overlap"]), WekaLearner(name, SHORT_NAMES["j48"]))
            )
        else:
            notes.append(f"{name} is left out, as the data has no word_overlap feature.")
    return cells, notes, sentences


def _repeats(trial: Trial, count: int | None) -> list[tuple[Division | None, Sequence[Fold]]]:
    if isinstance(trial.test, Dataset):
        return [(None, trial.folds)]
    if count is None:
        count = 1 if trial.test.split is None else 10
    divisions = [replace(trial.test, seed=trial.test.seed + repeat) for repeat in range(count)]
    return [(division, division.of(trial.table)) for division in divisions]


def _run(cell: Cell) -> Result | InputError:
    try:
        return cell.run()
    except InputError as error:
        return error


def _entries(cells: Sequence[Cell], repeats: int | None) -> list[Entry]:
    plans = _repeats(cells[0].trial, repeats)
    jobs = [
        replace(cell, trial=replace(cell.trial, test=division or cell.trial.test, folds=folds))
        for cell in cells
        for division, folds in plans
    ]
    entries = []
    for cell in cells:
        cell.forecast(len(plans))
    with progress("Comparing", len(jobs), "run", delay=3) as advance:
        outcomes = in_order(_run, jobs, jvm.cores())
        for cell in cells:
            runs = [next(outcomes) for _ in plans]
            advance(len(runs))
            problem = next((str(run) for run in runs if isinstance(run, InputError)), None)
            entries.append(
                Entry(cell, [r for r in runs if isinstance(r, Result) and not problem], problem)
            )
    return entries


def _scored_folds(run: Result) -> list[Fold]:
    parts = (labelled_part(run.cell.trial.table, fold) for fold in run.cell.trial.folds)
    return [part for part in parts if len(part.test)]


def fold_accuracies(entry: Entry) -> Floats:
    accuracies = []
    for run in entry.runs:
        ends = np.cumsum([len(fold.test) for fold in _scored_folds(run)])
        accuracies += [100 * part.mean() for part in np.split(run.predictions.right, ends[:-1])]
    return np.array(accuracies)


def _difference(entry: Entry, other: Entry) -> Difference:
    gaps = fold_accuracies(entry) - fold_accuracies(other)
    if isinstance(entry.cell.trial.test, Dataset):
        p: float | None = mcnemar(entry.runs[0].predictions.right, other.runs[0].predictions.right)
    else:
        folds = [fold for run in entry.runs for fold in _scored_folds(run)]
        p = corrected_t_test(
            gaps, sum(len(f.test) for f in folds) / sum(len(f.train) for f in folds)
        )
    return Difference(entry.name, other.name, float(gaps.mean()), p)


def _differences(working: dict[str, Entry], reference: str) -> list[Difference]:
    """Every system against the reference, and each twin against its own."""
    wanted = [(name, reference) for name in working if name != reference] + list(TWINS.items())
    tested = [
        _difference(working[name], working[other])
        for name, other in dict.fromkeys(wanted)
        if name in working and other in working
    ]
    corrected = holm([difference.p for difference in tested])
    return [replace(difference, p_holm=p) for difference, p in zip(tested, corrected, strict=True)]


def _twins(weka: Entry, scikit: Entry, sentences: Sequence[Pairs]) -> Twins:
    ours, theirs, trial = weka.runs[0].predictions, scikit.runs[0].predictions, weka.cell.trial
    ids = [name for source in trial.sources for name in source.ids()]
    pairs = [pair for p in sentences for pair in zip(p.texts, p.hypotheses, strict=True)]
    differ = ours.predicted != theirs.predicted
    verdicts = np.array(trial.table.classes)[
        np.column_stack([ours.gold, ours.predicted, theirs.predicted])
    ]
    disagreements = [
        Disagreement(ids[row], label, first, second, *(pairs[row] if pairs else (None, None)))
        for row, (label, first, second) in zip(
            ours.rows[differ], verdicts[differ].tolist(), strict=True
        )
    ]
    return Twins(weka.name, scikit.name, float(100 * (1 - differ.mean())), disagreements)


def compare_on(trial: Trial, contest: Contest) -> Comparison:
    reference = _proper_name(contest.against or default_classifier(trial.train))
    names = list(dict.fromkeys(map(_proper_name, contest.systems or SYSTEMS)))
    cells, notes, sentences = _cells(trial, names if reference in names else [reference, *names])
    if not cells:
        raise InputError(" ".join(notes))
    entries = _entries(cells, contest.repeats)
    working = {entry.name: entry for entry in entries if entry.runs}
    notes += [f"{entry.name} is undefined. {entry.problem}" for entry in entries if entry.problem]
    twins = [
        _twins(working[weka], working[scikit], sentences)
        for scikit, weka in TWINS.items()
        if weka in working and scikit in working
    ]
    test = "exact McNemar" if isinstance(trial.test, Dataset) else "corrected resampled t-test"
    return Comparison(entries, twins, test, _differences(working, reference), notes)
