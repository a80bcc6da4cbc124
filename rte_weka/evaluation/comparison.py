"""Weka beside scikit-learn and NLTK, on exactly the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

import numpy as np

from rte_weka.classifiers.base import Classifier
from rte_weka.classifiers.choice import ClassifierLike, classifier_for
from rte_weka.classifiers.maxent import Maxent, with_nltk_features
from rte_weka.classifiers.scikit import SCIKIT_SYSTEMS, TWINS
from rte_weka.classifiers.weka import PAPER_CLASSIFIERS, SHORT_NAMES, Weka
from rte_weka.data.dataset import Dataset
from rte_weka.data.frames import data_frame
from rte_weka.data.pairs import Pairs
from rte_weka.evaluation.differences import Difference, corrected, difference, fold_accuracies
from rte_weka.evaluation.results import Cell, Result, attempt_cells, shared_signature
from rte_weka.evaluation.scores import flat
from rte_weka.evaluation.trials import Trial
from rte_weka.features.recipe import default_classifier
from rte_weka.support.errors import InputError, ResourceError

OVERLAP_ALONE = "word-overlap"
SYSTEMS = (*PAPER_CLASSIFIERS, *SCIKIT_SYSTEMS, OVERLAP_ALONE, Maxent.name)


def _system(given: ClassifierLike) -> Classifier:
    own = {OVERLAP_ALONE: Weka(OVERLAP_ALONE, SHORT_NAMES["j48"]), Maxent.name: Maxent()}
    return own[given] if isinstance(given, str) and given in own else classifier_for(given)


@dataclass(frozen=True)
class Contest:
    """Which systems `compare` runs, against which it tests them, and how often."""

    systems: Sequence[ClassifierLike] = ()
    """Names from SYSTEMS, or any classifiers. The default is all of SYSTEMS."""
    against: ClassifierLike | None = None
    """What the others are tested against. The default is the feature set's classifier."""
    repeats: int | None = None
    """How many seeds of a division to run. The default is ten of a split, and one of folds."""

    def __post_init__(self) -> None:
        for given in (each for each in [*self.systems, self.against] if each is not None):
            _system(given)  # refuse a mistake before any parsing


@dataclass(frozen=True, repr=False)
class Entry:
    """One system's runs, one for each repeat, or the reason why it has none."""

    cell: Cell
    runs: Sequence[Result] = ()
    problem: str | None = None

    def __repr__(self) -> str:
        return repr(self.runs[0]) if self.runs else f"<Entry {self.name}: undefined>"

    @property
    def name(self) -> str:
        return self.cell.classifier.name

    def record(self) -> dict[str, Any]:
        first = self.runs[0] if self.runs else None
        return self.cell.record(first.score if first else None) | {
            "seconds": first.seconds if first else None,
            "repeats": len(self.runs),
            "mean_accuracy": float(fold_accuracies(self.runs).mean()) if first else None,
            "problem": self.problem,
        }


@dataclass(frozen=True)
class Disagreement:
    id: str
    label: str
    weka: str
    scikit_learn: str
    text: str | None
    hypothesis: str | None


@dataclass(frozen=True, repr=False)
class Twins:
    weka: str
    scikit_learn: str
    agreement: float
    disagreements: Sequence[Disagreement]

    def __repr__(self) -> str:
        return f"<Twins {self.weka} and {self.scikit_learn}: agree on {self.agreement:.2f}%>"


@dataclass(frozen=True, repr=False)
class Comparison:
    """The systems' `entries`, how far the `twins` agree, and the tested `differences`."""

    entries: Sequence[Entry]
    twins: Sequence[Twins]
    differences: Sequence[Difference]
    notes: Sequence[str]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.entries)} systems on {self.entries[0].cell.dataset}>"

    def to_frame(self) -> Any:
        return data_frame([flat(entry.record()) for entry in self.entries])


def comparison_signature(comparisons: Sequence[Comparison]) -> str:
    shared = shared_signature([entry.cell for each in comparisons for entry in each.entries])
    return "|".join([shared, *(f"{name}:{version(name)}" for name in ("scikit-learn", "nltk"))])


def _trial_for(name: str, trial: Trial, sentences: Sequence[Pairs] | str) -> Trial | str:
    """The rows as a system sees them, or why it cannot run."""
    if name == Maxent.name:
        if isinstance(sentences, str):
            return f"it needs the sentences. {sentences}"
        return replace(trial, data=with_nltk_features(trial.data, sentences))
    if name != OVERLAP_ALONE:
        return trial
    has_it = "word_overlap" in trial.data.feature_names
    return trial.select(["word_overlap"]) if has_it else "the data has no word_overlap feature."


def _entries(trial: Trial, cells: Sequence[Cell], repeats: int | None) -> list[Entry]:
    plans = [trial]
    if not isinstance(division := trial.test, Dataset):
        count = repeats or (1 if division.split is None else 10)
        plans += [trial.divided(replace(division, seed=division.seed + n)) for n in range(1, count)]
    jobs = [
        replace(cell, trial=replace(cell.trial, test=plan.test, folds=plan.folds)) if n else cell
        for cell in cells
        for n, plan in enumerate(plans)
    ]
    outcomes, entries = iter(attempt_cells(jobs, "Comparing")), []
    for cell in cells:
        runs = [next(outcomes) for _ in plans]
        problem = next((str(run) for run in runs if isinstance(run, InputError)), None)
        entries.append(
            Entry(cell, [r for r in runs if isinstance(r, Result) and not problem], problem)
        )
    return entries


def _twins(weka: Entry, scikit: Entry, sentences: Sequence[Pairs] | str) -> Twins:
    ours, theirs, trial = weka.runs[0].predictions, scikit.runs[0].predictions, weka.cell.trial
    ids = [name for source in trial.sources for name in source.ids]
    pairs = (
        [] if isinstance(sentences, str) else [p for each in sentences for p in each.sentences()]
    )
    differ = ours.predicted != theirs.predicted
    labels = np.array(trial.data.classes)[
        np.column_stack([ours.gold, ours.predicted, theirs.predicted])
    ]
    disagreements = [
        Disagreement(ids[row], label, first, second, *(pairs[row] if pairs else (None, None)))
        for row, (label, first, second) in zip(
            ours.rows[differ], labels[differ].tolist(), strict=True
        )
    ]
    return Twins(weka.name, scikit.name, float(100 * (1 - differ.mean())), disagreements)


def compare_on(trial: Trial, contest: Contest) -> Comparison:
    against = default_classifier(trial.train) if contest.against is None else contest.against
    reference = _system(against)
    systems = {system.name: system for system in map(_system, contest.systems or SYSTEMS)}
    systems = systems if reference.name in systems else {reference.name: reference} | systems
    sentences: Sequence[Pairs] | str
    try:
        sentences = [source.sentences() for source in trial.sources]
    except (InputError, ResourceError) as error:
        sentences = str(error)
    trials = {name: _trial_for(name, trial, sentences) for name in systems}
    notes = [
        f"{name} is left out, as {why}" for name, why in trials.items() if isinstance(why, str)
    ]
    cells = [Cell(each, systems[name]) for name, each in trials.items() if isinstance(each, Trial)]
    entries = _entries(trial, cells, contest.repeats)
    working = {entry.name: entry for entry in entries if entry.runs}
    notes += [f"{entry.name} is undefined. {entry.problem}" for entry in entries if entry.problem]
    if not working:
        raise InputError("\n".join(["No system could be run.", *notes]))
    notes += [f"{name} {w}." for name, e in working.items() if (w := e.runs[0].score.warning)]
    twins = [(scikit, weka) for scikit, weka in TWINS.items() if {weka, scikit} <= working.keys()]
    against_reference = [(name, reference.name) for name in working if name != reference.name]
    differences = [
        difference(names, *(working[name].runs for name in names))
        for names in dict.fromkeys(against_reference * (reference.name in working) + twins)
    ]
    agreements = [_twins(working[weka], working[scikit], sentences) for scikit, weka in twins]
    return Comparison(entries, agreements, corrected(differences), notes)
