"""From pairs to a feature table."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import regex

from rte_weka.data.dataset import Attribute, Dataset, nominal
from rte_weka.data.pairs import Pairs, from_texts
from rte_weka.features.sets import Explanation, Recipe, explanations
from rte_weka.support.errors import InputError, TextError
from rte_weka.support.names import CORPORA
from rte_weka.support.progress import progress
from rte_weka.syntax.parsing import check_ahead

CLASS = nominal("entailment", ("TRUE", "FALSE"))
RTE_TASKS = ("CD", "IE", "IR", "MT", "PP", "QA", "RC", "SUM")

_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
_LATIN_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}]*")
# A Chinese, Japanese or Thai run holds many words, so each two characters count as one.
_OTHER_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|[^\P{L}\p{Latin}][\p{L}\p{M}]*"
)


def require_english_script(pairs: Pairs) -> None:
    for role, texts in (("text", pairs.texts), ("hypothesis", pairs.hypotheses)):
        for index, text in enumerate(texts):
            if not _LETTER_OR_DIGIT.search(text):
                raise InputError(f"{pairs.place(index)}: the {role} has no words. Give a sentence.")
            if not text.isascii() and len(_OTHER_WORD.findall(text)) > len(
                _LATIN_WORD.findall(text)
            ):
                raise InputError(
                    f"{pairs.place(index)}: the {role} is mostly not in the Latin script, and "
                    "these features judge only English. Translate it, or for Bengali use "
                    "`rte-weka partial classify`."
                )


@contextmanager
def placing_errors(pairs: Pairs) -> Iterator[None]:
    """Tell the user where a text that cannot be processed is."""
    try:
        yield
    except TextError as error:
        for index, pair in enumerate(zip(pairs.texts, pairs.hypotheses, strict=True)):
            if error.text in pair:
                role = ("text", "hypothesis")[pair.index(error.text)]
                raise InputError(f"{pairs.place(index)}: in the {role}, {error}") from error
        raise


def with_task_label(table: Dataset, tasks: Sequence[str | None]) -> Dataset:
    """The table with a `task` attribute before its class."""
    if not any(tasks):
        raise InputError(
            f"{table.name} has no task labels. Add a task column, or drop --task-label."
        )
    names = RTE_TASKS + tuple(sorted({task for task in tasks if task}.difference(RTE_TASKS)))
    codes = {task: code for code, task in enumerate(names)}
    column = [codes[task] if task else np.nan for task in tasks]
    attributes = (*table.features, nominal("task", names), table.attributes[-1])
    values = np.insert(table.values, -1, column, axis=1)
    return replace(table, attributes=attributes, values=values, path=None)


def header(recipe: Recipe) -> tuple[Attribute, ...]:
    """From the schema and never from the labels seen, so that training and test files agree."""
    features = [
        nominal(feature.name, "01")
        if feature.binary and recipe.reading.binaries == "nominal"
        else Attribute(feature.name)
        for feature in recipe.feature_set.features
    ]
    return (*features, CLASS)


def _digest(pairs: Pairs) -> str:
    digest = hashlib.sha256()
    for pair in zip(pairs.texts, pairs.hypotheses, strict=True):
        digest.update("\0".join([*pair, ""]).encode())
    return digest.hexdigest()[:16]


def check_pairs(pairs: Pairs, recipe: Recipe) -> None:
    """Refuse what cannot be judged, before any long work."""
    require_english_script(pairs)
    with placing_errors(pairs):
        check_ahead(recipe.make_parser(), [*pairs.texts, *pairs.hypotheses])


def outline(pairs: Pairs, recipe: Recipe) -> Dataset:
    """The table with its tasks and labels filled in, and its features still missing."""
    attributes = header(recipe)
    values = np.full((len(pairs), len(attributes)), np.nan)
    values[:, -1] = [np.nan if label is None else not label for label in pairs.labels]
    # A file's name stays out, so that the same pairs give the same bytes anywhere.
    relation = pairs.name if pairs.name in CORPORA else "pairs"
    provenance = recipe.provenance() | {"pairs": _digest(pairs)}
    table = Dataset(pairs.name, attributes, values, provenance, relation)
    return with_task_label(table, pairs.tasks) if recipe.task_label else table


def extract(pairs: Pairs, recipe: Recipe) -> Dataset:
    require_english_script(pairs)
    table = outline(pairs, recipe)
    with placing_errors(pairs):
        explained = explanations(pairs, recipe)
        with progress("Features", len(pairs), "pair", delay=3) as advance:
            for row, explanation in zip(table.values, explained, strict=True):
                row[: len(explanation.findings)] = list(explanation.values.values())
                advance(1)
    return table


def explain_pair(text: str, hypothesis: str, recipe: Recipe) -> Explanation:
    pairs = from_texts([text], [hypothesis])
    require_english_script(pairs)
    with placing_errors(pairs):
        return next(explanations(pairs, recipe))
