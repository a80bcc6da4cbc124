"""What the commands do, as functions. `import rte_weka` offers these."""

import os
from collections.abc import Iterable, Sequence
from functools import cache

from rte_weka.classifiers.safe_options import require_safe
from rte_weka.classifiers.weka import WekaLearner
from rte_weka.data.arff import is_arff, write_arff
from rte_weka.data.dataset import Dataset
from rte_weka.data.layout import Layout
from rte_weka.data.loading import read_pairs
from rte_weka.data.pairs import Pairs, from_rows
from rte_weka.evaluation.comparison import Comparison, Contest, compare_on
from rte_weka.evaluation.trials import Cell, Division, Result, open_trial, run_cells
from rte_weka.features.extraction import explain_pair, extract
from rte_weka.features.sets import Explanation, Recipe
from rte_weka.features.sources import SourceLike, default_classifier, open_source, recipe_of
from rte_weka.model.model import Model, Verdicts, train_model
from rte_weka.papers.english.audit import Audit, run_audit
from rte_weka.papers.english.reproduction import TABLES, table_cells
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath, check_output
from rte_weka.support.names import CHALLENGES, ParserName

_PAPER = Recipe()
_EXTENDED = Recipe("extended")
_AS_FOUND = Layout()


def feature_table(
    source: StrPath | Pairs, recipe: Recipe = _PAPER, layout: Layout = _AS_FOUND
) -> Dataset:
    """Compute features from raw text. Shipped files are never used in their place."""
    if isinstance(source, Pairs):
        return extract(source, recipe)
    if is_arff(source):
        raise InputError(f"{source} holds features already. Give a file of sentence pairs.")
    return extract(read_pairs(source, layout), recipe)


def export(
    source: StrPath | Pairs, output: StrPath, recipe: Recipe = _PAPER, layout: Layout = _AS_FOUND
) -> Dataset:
    """Compute features from raw text, and write them as ARFF."""
    check_output(output, [] if isinstance(source, Pairs) else [source])
    table = feature_table(source, recipe, layout)
    write_arff(table, output)
    return table


def explain(text: str, hypothesis: str, recipe: Recipe = _PAPER) -> Explanation:
    return explain_pair(text, hypothesis, recipe)


def paper_tables(tables: Sequence[int] = TABLES, recipe: Recipe = _PAPER) -> list[Result]:
    """Run the cells of the paper's Tables 2 to 6."""
    return run_cells(table_cells(tables, recipe))


def evaluate(
    train: SourceLike,
    test: SourceLike | Division | None = None,
    classifier: str | Sequence[str] | None = None,
    recipe: Recipe = _PAPER,
    layout: Layout = _AS_FOUND,
) -> list[Result]:
    """One result for each classifier, on a test set or a division. The default is ten folds."""
    names = [classifier] if isinstance(classifier, str) else classifier or []
    learners = [WekaLearner.named(name) for name in names]
    trial = open_trial(train, Division() if test is None else test, recipe, layout)
    learners = learners or [WekaLearner.named(default_classifier(trial.train))]
    return run_cells([Cell(trial, learner) for learner in learners])


def compare(
    train: SourceLike,
    test: SourceLike | Division | None = None,
    contest: Contest | None = None,
    recipe: Recipe = _PAPER,
    layout: Layout = _AS_FOUND,
) -> Comparison:
    """Weka, scikit-learn and NLTK on the same rows, with tests of their differences."""
    trial = open_trial(train, Division() if test is None else test, recipe, layout)
    return compare_on(trial, contest or Contest())


def audit(
    parser: ParserName = "stanford",
    second_parser: ParserName | None = None,
    stanza_model: str | None = None,
) -> Audit:
    """A verdict on each figure in the paper's Tables 2 to 5, with its evidence."""

    def recipe(name: ParserName) -> Recipe:
        return Recipe(parser=name, stanza_model=stanza_model if name == "stanza" else None)

    return run_audit(recipe(parser), recipe(second_parser) if second_parser else None)


def train(
    sources: SourceLike | Sequence[SourceLike],
    classifier: str | None = None,
    recipe: Recipe = _EXTENDED,
    layout: Layout = _AS_FOUND,
) -> Model:
    """Train on one source or several. An ARFF file brings its own features."""
    learner = WekaLearner.named(classifier) if classifier else None
    if learner:
        require_safe(learner.command, "--classifier")
    listed = [sources] if isinstance(sources, str) or not isinstance(sources, Sequence) else sources
    return train_model(
        [open_source(source, recipe, layout) for source in listed], learner, layout.true_label
    )


@cache
def _default_model(recipe: Recipe) -> Model:
    return train([f"{challenge}-dev" for challenge in CHALLENGES], recipe=recipe)


def predict(
    source: SourceLike | Iterable[Sequence[str]],
    model: Model | None = None,
    recipe: Recipe | None = None,
    layout: Layout = _AS_FOUND,
) -> Verdicts:
    """Label a source, or (text, hypothesis) rows. The default model learns from RTE's dev sets."""
    recipe = recipe or (recipe_of(model.table) if model else None) or _EXTENDED
    readable = (
        source if isinstance(source, str | os.PathLike | Pairs | Dataset) else from_rows(source)
    )
    opened = open_source(readable, recipe, layout)
    if model is None and isinstance(opened.content, Dataset):
        recipe = recipe_of(opened.content) or recipe
    return (model or _default_model(recipe)).predict(opened)
