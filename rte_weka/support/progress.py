"""Progress bars and notices for long work. Both go to standard error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

notices = logging.getLogger("rte_weka")


@contextmanager
def progress(
    description: str, total: int, unit: str, delay: float = 1.0
) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar. Work that ends within `delay` seconds shows none."""
    from tqdm import tqdm

    with tqdm(
        desc=description,
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        delay=delay,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        smoothing=0.05,
    ) as bar:
        yield bar.update


@contextmanager
def silenced() -> Iterator[None]:
    """For reading a file that the user did not ask about."""

    def nothing(record: logging.LogRecord) -> bool:
        return False

    notices.addFilter(nothing)
    try:
        yield
    finally:
        notices.removeFilter(nothing)
