"""Any system's output beside the gold labels. Nothing here starts Java."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rte_weka.data.formats.content import load
from rte_weka.data.formats.in_memory import read_in_memory
from rte_weka.data.frames import data_frame, is_data_frame
from rte_weka.data.layout import Layout
from rte_weka.data.loading import is_corpus, pairs_in, read_pairs
from rte_weka.data.pairs import Pairs, first_few, with_one_scheme
from rte_weka.data.records import Records
from rte_weka.data.runs import PREDICTED, Run, labelled_records, run_in
from rte_weka.data.schemes import TWO_WAY
from rte_weka.evaluation.answers import Answers, Prediction
from rte_weka.evaluation.differences import Difference, corrected, on_one_test_set
from rte_weka.evaluation.scores import flat
from rte_weka.features.provenance import signature
from rte_weka.support.errors import InputError


@dataclass(frozen=True, repr=False)
class Scores:
    """Each system's `answers` by name, and the `differences` from the first."""

    dataset: str
    answers: dict[str, Answers]
    differences: list[Difference]
    signature: str

    def __repr__(self) -> str:
        return f"<Scores of {len(self.answers)} system(s) on {self.dataset}>"

    def records(self) -> list[dict[str, Any]]:
        return [
            {"system": name, "dataset": self.dataset, "features": None} | (answers.measures() or {})
            for name, answers in self.answers.items()
        ]

    def to_frame(self) -> Any:
        return data_frame(list(map(flat, self.records())))


def _gold(source: Any, layout: Layout) -> Pairs:
    """Pairs, or ids and labels alone."""
    if not isinstance(source, str | os.PathLike) or is_corpus(source):
        return read_pairs(source, layout)
    content = load(source, layout.encoding)
    try:
        return pairs_in(content, layout)
    except InputError as as_pairs:
        try:
            records, _ = labelled_records(content, layout)
        except InputError:
            raise as_pairs from None
        if layout.is_header(records.header or ()) or (
            records.row_unit == "line" and records.problems
        ):
            raise
        return run_in(
            records, False, layout, layout.scheme(TWO_WAY), (layout.label_column or "gold",)
        ).labels


def _run(source: Any, name: str, layout: Layout) -> Run:
    is_ranked = False
    if isinstance(source, str | os.PathLike):
        records, is_ranked = labelled_records(load(source, layout.encoding), Layout())
    elif is_data_frame(source):
        records = replace(read_in_memory(source), name=name)
    else:
        columns = source.by_column() if isinstance(source, Answers) else {"label": list(source)}
        rows = range(1, len(columns["label"]) + 1)
        records = Records(name, list(columns), list(columns.values()), rows)
    return run_in(records, is_ranked, layout, layout.scheme(TWO_WAY), PREDICTED)


def _require_distinct(pairs: Pairs) -> None:
    if repeated := [name for name, count in Counter(pairs.ids).items() if count > 1]:
        raise InputError(
            f"{pairs.name} repeats the ids {first_few(repeated)}. Keep one row of each."
        )


def _rows_by_id(gold: Pairs, run: Pairs) -> Sequence[int]:
    _require_distinct(gold)
    _require_distinct(run)
    rows, known = {name: row for row, name in enumerate(run.ids)}, set(gold.ids)
    if unknown := [name for name in rows if name not in known]:
        raise InputError(
            f"{run.name} has ids that {gold.name} lacks: {first_few(unknown)}. Check the files."
        )
    return [rows.get(name, -1) for name in gold.ids]


def _rows_by_order(gold: Pairs, run: Pairs) -> Sequence[int]:
    if len(run) != len(gold):
        raise InputError(
            f"{run.name} has {len(run):,} rows and {gold.name} has {len(gold):,}, so they cannot "
            "be matched by order. Give both an id column."
        )
    _require_distinct(run)
    counts_from_zero = set(run.ids) == set(map(str, range(len(run))))
    return np.argsort(list(map(int, run.ids))).tolist() if counts_from_zero else range(len(run))


def _matched(gold: Pairs, run: Pairs) -> list[int]:
    """For each labelled gold pair, the run's row. Our own predictions number pairs with no id."""
    by_id = run.has_ids and (gold.has_ids or set(run.ids) <= set(gold.ids))
    rows = _rows_by_id(gold, run) if by_id else _rows_by_order(gold, run)
    wanted = [
        (name, row) for name, row, label in zip(gold.ids, rows, gold.gold, strict=True) if label
    ]
    if missing := [name for name, row in wanted if row < 0 or run.gold[row] is None]:
        raise InputError(
            f"{run.name} has no answer for the ids {first_few(missing)}. Answer every pair."
        )
    return [row for _, row in wanted]


def _answers(gold: Pairs, run: Run, signed: str) -> Answers:
    rows, scheme = np.array(_matched(gold, run.labels)), gold.scheme
    gold = gold.take([index for index, label in enumerate(gold.gold) if label])
    labels = [run.labels.gold[row] for row in rows]
    entails = np.array([label == scheme.positive for label in labels])
    ranking, confidence = (
        None if c is None else c[rows] for c in (run.probability, run.confidence)
    )
    if confidence is None and ranking is not None:
        confidence = np.where(entails, ranking, 1 - ranking)
    if run.is_ranked:
        ranking = -rows.astype(np.float64)
    elif ranking is None and confidence is not None:
        ranking = np.where(entails, confidence, -confidence)
    predictions = [
        Prediction(
            name, text or None, hypothesis or None, label == scheme.positive, None, label, {}
        )
        for name, (text, hypothesis), label in zip(gold.ids, gold.sentences(), labels, strict=True)
    ]
    rankings = {scheme.positive: ranking} if scheme.positive and ranking is not None else {}
    same = {label: label for label in scheme.classes}
    return Answers(predictions, signed, scheme, same, gold.gold, gold.columns, confidence, rankings)


def distinct_names(names: Sequence[str]) -> list[str]:
    return [f"{name} ({n + 1})" if name in names[:n] else name for n, name in enumerate(names)]


def score_systems(gold: Any, systems: Sequence[Any], layout: Layout) -> Scores:
    names = [
        str(s) if isinstance(s, str | os.PathLike) else f"system {n}"
        for n, s in enumerate(systems, 1)
    ]
    names = distinct_names(names)
    pairs = _gold(gold, layout)
    if not (any(pairs.gold) and systems):
        raise InputError(f"Scoring needs labels in {pairs.name}, and at least one system's output.")
    layout = replace(layout, labels=layout.labels or pairs.scheme.name)
    runs = [_run(system, name, layout) for system, name in zip(systems, names, strict=True)]
    pairs, *labels = with_one_scheme([pairs, *(run.labels for run in runs)], (), layout.true_label)
    signed = signature({}, labels=pairs.scheme.name)
    answers = {
        name: _answers(pairs, replace(run, labels=own), signed)
        for name, run, own in zip(names, runs, labels, strict=True)
    }
    first, *others = names
    differences = [
        on_one_test_set(pairs.name, (name, first), answers[name].right, answers[first].right)
        for name in others
    ]
    return Scores(pairs.name, answers, corrected(differences), signed)
