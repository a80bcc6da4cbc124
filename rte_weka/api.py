"""What the commands do, as functions. `import rte_weka` offers these."""

from collections.abc import Sequence
from typing import Any

from rte_weka.classifiers.choice import ClassifierLike, classifier_for
from rte_weka.data.arff import require_writable_header, write_arff
from rte_weka.data.dataset import Dataset
from rte_weka.data.layout import Layout
from rte_weka.data.loading import PairsLike, is_corpus, read_pairs
from rte_weka.data.outputs import check_output
from rte_weka.data.repeats import warn_of_repeats
from rte_weka.evaluation.answers import Answers
from rte_weka.evaluation.comparison import Comparison, Contest, compare_on
from rte_weka.evaluation.grid import Results, run_grid
from rte_weka.evaluation.results import run_cells
from rte_weka.evaluation.trials import Tests, open_trials
from rte_weka.features import extraction
from rte_weka.features.extraction import Evidences
from rte_weka.features.recipe import Recipe, RecipeLike, settled
from rte_weka.features.sources import Source, SourceLike, as_sources, open_sources
from rte_weka.model.training import Model, default_model, train_model
from rte_weka.papers.english.audit import Audit, run_audit
from rte_weka.papers.english.reproduction import TABLES, table_cells
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath
from rte_weka.support.names import ParserName

_PAPER = Recipe()
_FOR_VERDICTS = Recipe("nli")
_AS_FOUND = Layout()


def _each(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]


def _from_raw_text(source: PairsLike, asked: RecipeLike, layout: Layout) -> Source:
    recipe = settled(asked, _PAPER)
    pairs = read_pairs(source, layout, recipe.feature_set.labels)
    return open_sources([pairs], [recipe], layout, recipe)[0][0]


def feature_table(
    source: PairsLike, recipe: RecipeLike = None, layout: Layout = _AS_FOUND
) -> Dataset:
    """Compute features from raw text. Shipped files are never used in their place."""
    return _from_raw_text(source, recipe, layout).dataset


def load_features(
    source: SourceLike, recipe: RecipeLike = None, layout: Layout = _AS_FOUND
) -> Dataset:
    """The features of any source, as `eval` takes them: shipped, from an ARFF file, or computed."""
    return open_sources([source], [recipe], layout, _PAPER)[0][0].dataset


def export(
    source: PairsLike,
    output: StrPath,
    recipe: RecipeLike = None,
    layout: Layout = _AS_FOUND,
    force: bool = False,
) -> Dataset:
    """Compute features from raw text, and write them as ARFF."""
    check_output(output, [source], force)
    opened = _from_raw_text(source, recipe, layout)
    require_writable_header(opened.outline)
    if not opened.outline.classes:
        raise InputError(f"{opened.name} has no labels to take as classes. Drop --labels own.")
    if not is_corpus(opened.name):
        warn_of_repeats(opened.sentences())
    write_arff(opened.dataset, output)
    return opened.dataset


def explain(text: str, hypothesis: str, recipe: RecipeLike = None) -> Evidences:
    """Each feature of one pair, with the words behind it."""
    opened = _from_raw_text([(text, hypothesis)], recipe, _AS_FOUND)
    return next(extraction.evidences(opened.sentences(), opened.recipe))


def paper_tables(tables: Sequence[int] = TABLES, recipe: RecipeLike = None) -> Results:
    """Run the cells of the paper's Tables 2 to 6."""
    return Results(run_cells(table_cells(tables, settled(recipe, _PAPER))))


def evaluate(
    train: SourceLike | Sequence[SourceLike],
    test: Tests = None,
    classifier: ClassifierLike | Sequence[ClassifierLike] | None = None,
    recipe: RecipeLike | Sequence[RecipeLike] = None,
    layout: Layout = _AS_FOUND,
) -> Results:
    """A result for each test, recipe and classifier. Training sources are pooled.

    Without a test set or a division, it runs ten folds.
    """
    classifiers = list(map(classifier_for, _each(classifier)))
    return run_grid(open_trials(train, test, _each(recipe) or [None], layout, _PAPER), classifiers)


def compare(
    train: SourceLike | Sequence[SourceLike],
    test: Tests = None,
    contest: Contest | None = None,
    recipe: RecipeLike = None,
    layout: Layout = _AS_FOUND,
) -> Comparison:
    """Weka, scikit-learn and NLTK on the same rows, with tests of their differences."""
    trial, *others = open_trials(train, test, [recipe], layout, _PAPER)
    if others:
        raise InputError("A comparison is on one test set. Call compare for each.")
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
    classifier: ClassifierLike | None = None,
    recipe: RecipeLike = None,
    layout: Layout = _AS_FOUND,
) -> Model:
    """Train on one source or several. An ARFF file brings its own features."""
    chosen = None if classifier is None else classifier_for(classifier)
    (opened,) = open_sources(as_sources(sources), [recipe], layout, _FOR_VERDICTS)
    return train_model(opened, chosen, layout.true_label)


def predict(
    source: SourceLike,
    model: Model | None = None,
    recipe: RecipeLike = None,
    layout: Layout = _AS_FOUND,
) -> Answers:
    """Label a source. With no model or recipe, an entailment model gives one of three classes."""
    if model:
        return model.answer(model.open(source, layout, recipe))
    ((opened,),) = open_sources([source], [recipe], layout, _FOR_VERDICTS)
    return default_model(opened.recipe).answer(opened)
