"""From pairs to a dataset, or to one pair's evidence."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import regex

from rte_weka.data.dataset import DECIMALS, Attribute, Dataset, nominal
from rte_weka.data.frames import data_frame
from rte_weka.data.pairs import Pairs
from rte_weka.features.base import Finding, Group
from rte_weka.features.input_columns import attribute_for, cells_of, values_of
from rte_weka.features.recipe import TASK, Recipe
from rte_weka.features.side import Side
from rte_weka.languages.detection import language_of
from rte_weka.languages.english import ENGLISH
from rte_weka.languages.known import LANGUAGES, is_in_another_script, language_of_script
from rte_weka.support.errors import InputError
from rte_weka.support.names import CORPORA
from rte_weka.support.progress import progress

_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


def _language_problem(text: str, hypothesis: str, recipe: Recipe) -> str | None:
    codes = recipe.feature_set.languages
    if not codes:
        return None
    limit = (
        f"the {recipe.features} features judge only "
        f"{' and '.join(LANGUAGES[code].name for code in codes)}. `predict`, and --features "
        "nli, take any language"
    )
    for role, side in (("text", text), ("hypothesis", hypothesis)):
        if recipe.uses("parser") and not _LETTER_OR_DIGIT.search(side):
            return f"the {role} has no words. Give a sentence"
        if is_in_another_script(side, codes):
            return f"the {role} is in another script, and {limit}"
    is_settled = recipe.language or language_of_script(f"{text} {hypothesis}") is not ENGLISH
    if not is_settled and (code := language_of(text, hypothesis)) not in codes:
        return (
            f"it reads as the language {code!r}, and {limit}. If it is English, add --language en"
        )
    return None


def problems_of(pairs: Pairs, recipe: Recipe) -> dict[int, str]:
    """By index: why a pair cannot be judged. This does no long work."""
    problems = {
        index: problem
        for index, pair in enumerate(pairs.sentences())
        if (problem := _language_problem(*pair, recipe))
    }
    if problems and not pairs.skips_bad_rows:
        return problems  # before anything is downloaded to check the rest
    for group in _needed(recipe):
        problems = group.problems(pairs, recipe) | problems
    return problems


def _needed(recipe: Recipe, known: Sequence[str] = ()) -> list[Group[Any]]:
    skipped = {*recipe.without, *known}
    groups = (
        replace(group, features=tuple(f for f in group.features if f.name not in skipped))
        for group in recipe.groups
    )
    return [group for group in groups if group.features]


def _input_columns(recipe: Recipe) -> list[str]:
    names = [*recipe.with_columns, *[TASK] * recipe.task_label]
    return [name for name in names if name not in recipe.without]


def require_features_left(names: Sequence[str], without: Sequence[str]) -> None:
    for name in (name for name in without if name not in names):
        raise InputError(
            f"--without: no feature is called {name!r}. Choose {', '.join(names[:60])}."
        )
    if set(names) <= set(without):
        raise InputError("--without leaves no feature. Keep at least one.")


def header(
    recipe: Recipe, sources: Sequence[Pairs] = (), settled: Sequence[Attribute] = ()
) -> tuple[Attribute, ...]:
    """The features. An input column is typed as `settled` has it, or else by all the sources."""
    require_features_left(recipe.names, recipe.without)
    computed = [
        nominal(feature.name, "01")
        if feature.binary and recipe.reading.binaries == "nominal"
        else Attribute(feature.name)
        for group in _needed(recipe)
        for feature in group.features
    ]
    columns = [
        next((attribute for attribute in settled if attribute.name == name), None)
        or attribute_for(name, [cell for pairs in sources for cell in cells_of(pairs, name)])
        for name in _input_columns(recipe)
    ]
    return (*computed, *columns)


def outline(pairs: Pairs, recipe: Recipe, features: Sequence[Attribute]) -> Dataset:
    """The dataset with its labels and input columns, and its computed features still missing."""
    scheme, names = pairs.scheme, [feature.name for feature in features]
    if scheme.attribute in names:
        raise InputError(f"A feature is called {scheme.attribute}, as the class is. Rename it.")
    values = np.full((len(pairs), len(features) + 1), np.nan)
    codes = {label: code for code, label in enumerate(scheme.classes)}
    values[:, -1] = [np.nan if label is None else codes[label] for label in pairs.gold]
    for column in map(names.index, _input_columns(recipe)):
        values[:, column] = values_of(pairs, features[column])
    digest = hashlib.sha256()
    for pair in pairs.sentences():
        digest.update("\0".join([*pair, ""]).encode())
    return Dataset(
        (*features, nominal(scheme.attribute, scheme.classes)),
        values,
        # A file's name stays out, so that the same pairs give the same bytes anywhere.
        pairs.name if pairs.name in CORPORA else "pairs",
        name=pairs.name,
        provenance=recipe.provenance() | {"pairs": digest.hexdigest()[:16]},
    )


def filled(outline: Dataset, pairs: Pairs, recipe: Recipe, known: Dataset | None = None) -> Dataset:
    """The outline with every feature: copied from `known` where it is there, or else computed."""
    values, names = outline.values.copy(), outline.feature_names
    copied = [name for name in known.feature_names if name in names] if known else []
    for name in copied if known else ():
        values[:, names.index(name)] = known.column(name)  # type: ignore[union-attr]
    for group in _needed(recipe, copied):
        columns = [names.index(feature.name) for feature in group.features]
        computes = [feature.compute for feature in group.features]
        analysed = group.analyse(pairs, recipe)
        with progress("Features", len(pairs), "pair", delay=3) as advance:
            for row, given in zip(values, analysed, strict=True):
                row[columns] = [round(float(f(given).value), DECIMALS) for f in computes]
                advance(1)
    return replace(outline, values=values)


@dataclass(frozen=True, repr=False)
class Evidences:
    """One pair's `values`, and its `findings` with their evidence."""

    sentences: tuple[str, str]
    findings: Mapping[str, Finding]
    descriptions: Mapping[str, str]
    text: Side | None
    """The analysed text that the evidence points into, if the features parse."""
    hypothesis: Side | None

    @property
    def values(self) -> dict[str, float]:
        """As an ARFF file holds them."""
        return {name: round(float(f.value), DECIMALS) for name, f in self.findings.items()}

    @property
    def notes(self) -> dict[str, list[str]]:
        findings = self.findings.items()
        return {name: list(dict.fromkeys(e.note for e in f.evidence)) for name, f in findings}

    def to_frame(self) -> Any:
        columns = {"feature": list(self.values), "value": list(self.values.values())}
        return data_frame(columns | {"evidence": list(map("; ".join, self.notes.values()))})


def evidences(pairs: Pairs, recipe: Recipe) -> Iterator[Evidences]:
    groups = _needed(recipe)
    described = {f.name: f.description for group in groups for f in group.features}
    analysed = [group.analyse(pairs, recipe) for group in groups]
    for pair, *given in zip(pairs.sentences(), *analysed, strict=True):
        findings = {
            feature.name: feature.compute(each)
            for group, each in zip(groups, given, strict=True)
            for feature in group.features
        }
        parsed = next((each for each in given if isinstance(getattr(each, "text", 0), Side)), None)
        sides = (parsed.text, parsed.hypothesis) if parsed else (None, None)
        yield Evidences(pair, findings, described, *sides)
