"""Whether a published figure could have come from a given number of pairs."""

import numpy as np
from numpy.typing import NDArray

from rte_weka.evaluation.results import Published


def _prints_as(
    part: NDArray[np.int64], whole: NDArray[np.int64] | int, figure: str
) -> NDArray[np.bool_]:
    """Whether part/whole, in percent, gives this figure by rounding or by cutting off digits."""
    digits, scale = int(figure.replace(".", "")), 100 * 10 ** len(figure.partition(".")[2])
    # In integers, as the limits are often met exactly.
    high_enough = (2 * digits - 1) * whole <= 2 * scale * part
    return np.asarray(high_enough & (scale * part < (digits + 1) * whole))


def counts_giving(figure: str, n: int) -> list[int]:
    return [int(count) for count in np.flatnonzero(_prints_as(np.arange(n + 1), n, figure))]


def fits_one_confusion_matrix(paper: Published, n: int, positives: int | None) -> bool | None:
    """Whether accuracy, precision and recall hold together. `positives` is None if unknown."""
    if paper.precision is None or paper.recall is None:
        return None
    true = np.arange(1, n)[:, None] if positives is None else np.array([[positives]])
    hits = np.arange(n + 1)[None, :]
    for correct in counts_giving(paper.accuracy, n):
        false_alarms = (n - true) - (correct - hits)
        fits = (hits <= true) & (false_alarms >= 0) & (hits <= correct)
        fits &= _prints_as(hits, true, paper.recall)
        if (fits & _prints_as(hits, hits + false_alarms, paper.precision)).any():
            return True
    return False
