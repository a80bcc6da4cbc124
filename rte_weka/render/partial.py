"""What the `partial` commands show, with the Bengali paper's figures beside ours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple

from rte_weka.annotation.agreement import Agreement, ClassStatistics
from rte_weka.annotation.corpus import Span
from rte_weka.papers.bengali import published
from rte_weka.papers.bengali.classifying import Judgement
from rte_weka.papers.bengali.evaluation import Evaluation
from rte_weka.papers.bengali.mining import Mined, Thresholds
from rte_weka.render.results import dataset_title
from rte_weka.render.table import Table, Value, one_line, span, spell

_OTHER_CORPUS = "The paper's figures are for its own corpus, which is not public."


def mining_table(mined: Mined, limits: Thresholds) -> Table:
    titles = {
        "compared": "Pairs compared",
        "dropped_by_cosine": f"Dropped: cosine under {limits.negative:g}",
        "dropped_by_length": f"Dropped: lengths differ by over {limits.length:g}%",
        "negatives": f"Kept as NO: cosine under {limits.candidate:g}",
        "candidates": "Kept to annotate",
    }
    rows: list[list[Value]] = [
        [titles.get(name, name.capitalize()), n] for name, n in mined.summary().items()
    ]
    return Table(
        "Mining", ["Step", "Count"], [*rows, ["Files and topics skipped", len(mined.skipped)]]
    )


def _fraction(value: float | None) -> str | None:
    return None if value is None else f"{value:.4f}"


def agreement_tables(found: Agreement) -> list[Table]:
    summary = (
        f"Cohen's kappa is {spell(_fraction(found.kappa))} on {found.n} pairs; "
        f"{spell(found.observed)}% agree."
    )
    return [
        Table(
            "Table 1: agreement between two annotators",
            ["Class", "First", "Second", "Both", "Span agreement"],
            [
                [label, c.first, c.second, c.both, _fraction(c.span_agreement)]
                for label, c in found.classes.items()
            ],
            [summary, *(f"Left out: {reason}" for reason in found.left_out)],
        ),
        Table(
            "Pairs in dispute",
            ["Id", "First", "Second", "Sentence 1", "Sentence 2"],
            list(map(astuple, found.disputes)),
        ),
    ]


def statistics_table(classes: Mapping[str, ClassStatistics]) -> Table:
    return Table(
        "Table 2: pairs and mean cosine in each class",
        ["Class", "Pairs", "Mean cosine", "Paper's pairs", "Paper's cosine"],
        [
            [label, c.pairs, c.mean_cosine, *published.TABLE_2.get(label, ("", ""))]
            for label, c in classes.items()
        ],
        [_OTHER_CORPUS],
    )


def evaluation_tables(found: Evaluation) -> list[Table]:
    by_class = Table(
        "Table 5: results in each class",
        ["Class", "Pairs", "Predicted", "Correct", "Precision", "Recall", "F1", "Paper's recall"],
        [
            [label, *row.values(), published.TABLE_5[label]]
            for label, row in found.record()["classes"].items()
        ],
        [_OTHER_CORPUS],
    )
    overall = Table(
        "Overall",
        ["System", "Pairs", "Accuracy", "95% interval", "Macro-F1", "Weighted F1"],
        [
            [name, s.n, s.accuracy, span(s.interval), s.macro_f1, s.weighted_f1]
            for name, s in (("This method", found.score), ("Majority class", found.majority))
        ],
        [f"This method {found.score.warning}."] if found.score.warning else [],
    )
    if not found.means:
        return [by_class, overall]
    rte = Table(
        "Table 3: the baseline on RTE, trained on development and tested on test",
        ["Data", "Accuracy", "95% interval", "Paper"],
        [
            [dataset_title(name), s.accuracy, span(s.interval), published.TABLE_3[name]]
            for name, s in found.rte.items()
        ],
        [
            "As in the paper's experiment, entailment is read as X=Y, and the rest as "
            "NO. Chance is 50."
        ],
    )
    means = Table(
        "Table 4: feature means in each training class",
        ["Class", "Unigram", "Bigram", "LCS", "Skip-gram", "Paper"],
        [[label, *row.values(), published.TABLE_4[label]] for label, row in found.means.items()],
    )
    return [rte, means, by_class, overall]


def _marked(sentence: str, spans: Sequence[Span], highlight: Callable[[str], str]) -> str:
    shown = one_line(sentence)
    for start, end in reversed(spans):
        shown = f"{shown[:start]}{highlight(f'[{shown[start:end]}]')}{shown[end:]}"
    return f"{shown}   {' '.join(f'{start}-{end}' for start, end in spans)}".rstrip()


def judgement_text(judged: Judgement, highlight: Callable[[str], str]) -> str:
    adding = {
        "first": "the first adds information",
        "second": "the second adds information",
        "both": "both add information",
        "neither": "neither adds information",
    }
    return "\n".join(
        [
            f"{one_line(judged.id)}: {judged.label}"
            + (f" ({adding[judged.adds]})" if judged.adds else ""),
            f"  1  {_marked(judged.sentence1, judged.first_spans, highlight)}",
            f"  2  {_marked(judged.sentence2, judged.second_spans, highlight)}",
        ]
    )
