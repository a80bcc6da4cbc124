"""What the commands that build a corpus show: mining, agreement and statistics."""

from collections.abc import Mapping
from dataclasses import astuple

from rte_weka.annotation.agreement import Agreement, ClassStatistics
from rte_weka.papers.bengali import published
from rte_weka.papers.bengali.mining import Mined, Thresholds
from rte_weka.render.table import Table, Value, spell

OTHER_CORPUS = "The paper's figures are for its own corpus, which is not public."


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
        [OTHER_CORPUS],
    )
