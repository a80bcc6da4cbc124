"""For each published figure: is ours within sampling error, and is the figure possible?"""

from collections.abc import Sequence
from dataclasses import dataclass

from rte_weka.data.dataset import Dataset
from rte_weka.evaluation.results import Result
from rte_weka.evaluation.scores import percent, wilson_interval
from rte_weka.papers.english.possibility import counts_giving, fits_one_confusion_matrix


@dataclass(frozen=True)
class Figure:
    paper: str
    ours: float | None
    interval: tuple[float, float] | None
    within: bool | None


@dataclass(frozen=True)
class Verdict:
    table: int
    dataset: str
    task: str | None
    classifier: str
    n: int
    figures: dict[str, Figure]
    possible: bool
    """Whether the accuracy is a count out of n."""
    consistent: bool | None
    """Whether accuracy, precision and recall fit one confusion matrix of n pairs."""
    fits: dict[str, str]
    """For an impossible accuracy: the other sets of pairs that it is a count of."""
    verdict: str


def _figure(paper: str, part: float, whole: float) -> Figure:
    interval = wilson_interval(part, whole)
    within = interval[0] <= float(paper) <= interval[1] if interval else None
    return Figure(paper, percent(part, whole), interval, within)


def verdict_on(result: Result) -> Verdict:
    cell, score, paper = result.cell, result.score, result.cell.paper
    assert paper and cell.table
    n = int(score.n)
    hits, called, true = score.counts(cell.trial.scheme.positive)
    counts = {"accuracy": (score.correct, n), "precision": (hits, called), "recall": (hits, true)}
    figures = {name: _figure(text, *counts[name]) for name, text in paper._asdict().items() if text}
    possible = bool(counts_giving(paper.accuracy, n))
    # The paper's shuffle is unknown, and so is the number of positives in its split.
    positives = int(true) if isinstance(cell.trial.test, Dataset) else None
    consistent = fits_one_confusion_matrix(paper, n, positives)
    sizes = {"development": len(cell.trial.train)}
    if positives is not None:
        sizes["development and test"] = len(cell.trial.data)
    fits = {
        name: f"{count}/{size}"
        for name, size in sizes.items()
        for count in counts_giving(paper.accuracy, size)[:1]
        if not possible
    }
    agreement = "within sampling error" if figures["accuracy"].within else "outside sampling error"
    flaw = (
        f"; no count of {n}"
        if not possible
        else "; figures conflict"
        if consistent is False
        else ""
    )
    return Verdict(
        cell.table,
        cell.dataset,
        cell.task,
        cell.classifier.name,
        n,
        figures,
        possible,
        consistent,
        fits,
        agreement + flaw,
    )


@dataclass(frozen=True)
class Pooling:
    """Table 5's tasks together are Table 3's RTE-1 test set."""

    classifier: str
    paper_table_5: float
    paper_table_3: float
    our_table_5: float
    our_table_3: float


def pooling(results: Sequence[Result], classifier: str) -> Pooling:
    def pooled(table: int, published: bool) -> float:
        chosen = [
            r
            for r in results
            if (r.cell.table, r.cell.dataset, r.cell.classifier.name) == (table, "rte1", classifier)
        ]
        total = sum(r.score.n * (r.accuracy - (r.gap or 0) * published) for r in chosen)
        return total / sum(r.score.n for r in chosen)

    return Pooling(classifier, pooled(5, True), pooled(3, True), pooled(5, False), pooled(3, False))


def caveats(results: Sequence[Result]) -> dict[int, list[str]]:
    """By table: what a reader must know before comparing our figures with the paper's."""
    published = [result for result in results if result.cell.paper]
    notes: dict[int, list[str]] = {}
    for table in dict.fromkeys(r.cell.table for r in published if r.cell.table in (2, 4, 5)):
        own = [result for result in published if result.cell.table == table]
        possible = [
            counts_giving(r.cell.paper.accuracy, int(r.score.n)) for r in own if r.cell.paper
        ]
        if 2 * (impossible := possible.count([])) > len(own):
            notes[table or 0] = [
                f"Not directly comparable: {impossible} of the paper's {len(own)} accuracies are "
                "no count of the pairs tested here. `rte-weka audit` has the evidence."
            ]
    if gaps := [abs(result.gap or 0) for result in published if result.cell.table == 3]:
        notes[3] = [f"Mean distance from the paper: {sum(gaps) / len(gaps):.2f} points."]
    return notes
