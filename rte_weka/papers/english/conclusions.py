"""What holds in the paper and what does not, in sentences computed from the audit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from rte_weka.papers.english.verdicts import Verdict

if TYPE_CHECKING:
    from rte_weka.papers.english.audit import Audit


@dataclass(frozen=True)
class Conclusion:
    holds: bool | None
    """None for a finding that neither confirms nor contradicts the paper."""
    sentence: str
    evidence: str
    """The name of the audit's table that shows it."""


def _of_table(table: int, verdicts: Sequence[Verdict]) -> Iterator[Conclusion]:
    figures, size = [verdict.figures["accuracy"] for verdict in verdicts], len(verdicts)
    within = sum(bool(figure.within) for figure in figures)
    distance = fmean(abs((figure.ours or 0) - float(figure.paper)) for figure in figures)
    impossible = sum(not verdict.possible for verdict in verdicts)
    if impossible:
        sentence = (
            f"Table {table}: {impossible} of its {size} accuracies are no count of the pairs that "
            "its stated protocol tests."
        )
        yield Conclusion(False, sentence, "accuracies")
    sentence = (
        f"Table {table}: {within} of its {size} accuracies lie within sampling error of ours, at a "
        f"mean distance of {distance:.1f} points."
    )
    agrees = 2 * within > size
    yield Conclusion(None if agrees and impossible else agrees, sentence, "accuracies")
    if conflicts := sum(verdict.possible and verdict.consistent is False for verdict in verdicts):
        sentence = (
            f"Table {table}: in {conflicts} of its {size} rows, the accuracy is possible, but not "
            "together with the precision and recall."
        )
        yield Conclusion(False, sentence, "precision")


def conclusions_of(audit: "Audit") -> list[Conclusion]:
    found = [
        conclusion
        for table in dict.fromkeys(verdict.table for verdict in audit.verdicts)
        for conclusion in _of_table(table, [v for v in audit.verdicts if v.table == table])
    ]
    for pooled in audit.pooling:
        own = next(
            v
            for v in audit.verdicts
            if (v.table, v.dataset, v.classifier) == (3, "rte1", pooled.classifier)
        )
        low, high = own.figures["accuracy"].interval or (0, 0)
        sentence = (
            f"For {pooled.classifier}, Table 5's tasks average {pooled.paper_table_5:.1f}, and "
            f"Table 3 gives {pooled.paper_table_3:.1f} for the same pairs."
        )
        agree = abs(pooled.paper_table_5 - pooled.paper_table_3) <= (high - low) / 2
        found.append(Conclusion(agree, sentence, "pooling"))
    means = [
        fmean(value for key, value in reading.accuracies.items() if key.startswith("table-3/"))
        for reading in audit.readings
    ]
    moved = max(abs(mean - means[0]) for mean in means)
    best = max(audit.features, key=lambda worth: fmean(worth.alone.values()))
    spread = fmean(
        max(p.splits) - min(p.splits) for p in audit.protocols if p.cell.startswith("table-2/")
    )
    return [
        *found,
        Conclusion(
            None,
            f"The seed alone moves a 67% split's accuracy over {spread:.0f} points.",
            "protocols",
        ),
        Conclusion(
            None,
            f"No other reading of the paper moves Table 3's mean by more than {moved:.1f} points.",
            "readings",
        ),
        Conclusion(
            None,
            f"{best.feature} alone scores {fmean(best.alone.values()):.1f}, beside {means[0]:.1f} "
            "for all the features.",
            "features",
        ),
    ]
