"""A SOURCE, which is a corpus name, an ARFF file or a pair file, as a feature table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, cast, get_args

from rte_weka.data.arff import is_arff, read_arff
from rte_weka.data.dataset import Dataset, stacked
from rte_weka.data.layout import Layout
from rte_weka.data.loading import read_pairs
from rte_weka.data.pairs import Pairs
from rte_weka.features.extraction import check_pairs, extract, outline
from rte_weka.features.reading import Reading
from rte_weka.features.sets import FEATURE_SETS, Recipe
from rte_weka.features.shipped import read_index, shipped_table
from rte_weka.nli.hub import is_pinned
from rte_weka.nli.models import ENGLISH_MODEL
from rte_weka.support.errors import InputError, ResourceError
from rte_weka.support.files import StrPath
from rte_weka.support.names import CORPORA, VERSION, ParserName
from rte_weka.support.progress import notices

SourceLike: TypeAlias = StrPath | Pairs | Dataset

_MUST_MATCH = ("features", "parser", "lexicons", "reading", "model")


@dataclass(frozen=True)
class Source:
    """A source that has been read and checked, but not yet parsed."""

    content: Pairs | Dataset
    recipe: Recipe

    @property
    def name(self) -> str:
        return self.content.name

    @property
    def provenance(self) -> Mapping[str, str]:
        return (
            self.content.provenance
            if isinstance(self.content, Dataset)
            else self.recipe.provenance()
        )

    @property
    def is_corpus(self) -> bool:
        return self.name in CORPORA

    def ids(self) -> Sequence[str]:
        if isinstance(self.content, Pairs):
            return self.content.ids
        numbers = range(1, len(self.content) + 1)
        return read_index(self.name).ids if self.is_corpus else list(map(str, numbers))

    def fingerprints(self) -> Sequence[str]:
        """Empty for a user's ARFF file, which does not say what its pairs were."""
        if isinstance(self.content, Pairs):
            return self.content.fingerprints()
        return read_index(self.name).fingerprints if self.is_corpus else ()

    def pairs(self) -> Pairs:
        if isinstance(self.content, Pairs):
            return self.content
        if not self.is_corpus:
            raise InputError(f"{self.name} holds features, but not the sentences.")
        return read_pairs(self.name)

    def pairs_if_any(self) -> Pairs | None:
        try:
            return self.pairs()
        except (InputError, ResourceError) as error:
            notices.warning("The sentences are not shown. %s", error)
            return None

    def outline(self) -> Dataset:
        """The table as far as it is known without parsing: its header and its labels."""
        return (
            self.content
            if isinstance(self.content, Dataset)
            else outline(self.content, self.recipe)
        )

    def table(self) -> Dataset:
        return (
            self.content
            if isinstance(self.content, Dataset)
            else extract(self.content, self.recipe)
        )


def open_source(source: SourceLike, recipe: Recipe, layout: Layout | None = None) -> Source:
    if isinstance(source, Dataset):
        return Source(source, recipe)
    if not isinstance(source, Pairs):
        if source in CORPORA and (table := shipped_table(str(source), recipe)):
            return Source(table, recipe)
        if is_arff(source):
            return Source(read_arff(source), recipe)
        source = read_pairs(source, layout)
    check_pairs(source, recipe)
    return Source(source, recipe)


def require_same_making(first: Source, second: Source) -> None:
    """Refuse to mix values that different parsers, features or lexicons produced."""
    ours, theirs = first.provenance, second.provenance
    for key in _MUST_MATCH if ours and theirs else ():
        if ours.get(key) != theirs.get(key):
            raise InputError(
                f"{first.name} and {second.name} differ in {key}: {ours.get(key, 'default')} and "
                f"{theirs.get(key, 'default')}. Give both the same --features, --parser, --verbs, "
                "--stanza-model and --neural-model."
            )


def require_compatible(sources: Sequence[Source]) -> None:
    known = [source for source in sources if source.provenance]
    for source in known[1:]:
        require_same_making(known[0], source)
    stacked([source.outline() for source in sources])


def report_unlabelled(table: Dataset) -> None:
    if unlabelled := int((~table.labelled).sum()):
        notices.warning("%s: %d unlabelled rows are left out.", table.name, unlabelled)


def report_shared_pairs(training: Collection[str], test: Sequence[str], name: str) -> None:
    """Warn of test pairs that are among the training pairs. Both are given as fingerprints."""
    if shared := sum(map(set(training).__contains__, test)):
        notices.warning(
            "%s: %d of its %d pairs are also in the training data, so scores on them "
            "are optimistic.",
            name,
            shared,
            len(test),
        )


def signature(provenance: Mapping[str, str], **more: object) -> str:
    """One line that says what produced a score."""
    parts = {"rte-weka": VERSION} | {k: provenance[k] for k in _MUST_MATCH if k in provenance}
    return "|".join(f"{key}:{value}" for key, value in (parts | more).items())


def recipe_of(table: Dataset) -> Recipe | None:
    """The recipe that a table's provenance records, if it is one of ours."""
    made = table.provenance
    names = {features.revision: name for name, features in FEATURE_SETS.items()}
    parser = made.get("parser", "").partition("-")[0]
    if made.get("features") not in names or parser not in get_args(ParserName):
        return None
    model = made.get("model")
    return Recipe(
        names[made["features"]],
        cast(ParserName, parser),
        Reading.from_departures(made.get("reading", "")),
        task_label=any(feature.name == "task" for feature in table.features),
        # A folder is known by its digest alone, and a user must name it again.
        neural_model=model if model and model != ENGLISH_MODEL and is_pinned(model) else None,
    )


def default_classifier(table: Dataset) -> str:
    """That of the feature set which made the table. For any other table, the paper's."""
    return (recipe_of(table) or Recipe()).feature_set.classifier
