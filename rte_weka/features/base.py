"""What a feature is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar


class Evidence(NamedTuple):
    note: str
    text_tokens: Sequence[int] = ()
    hypothesis_tokens: Sequence[int] = ()


class Finding(NamedTuple):
    """A feature's value with the words behind it, so that `explain` and the ARFF file agree."""

    value: float
    evidence: Sequence[Evidence] = ()


def found(evidence: Sequence[Evidence]) -> Finding:
    """A binary feature that is 1 if there is any evidence."""
    return Finding(float(bool(evidence)), evidence)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


Given = TypeVar("Given")


@dataclass(frozen=True)
class Feature(Generic[Given]):
    compute: Callable[[Given], Finding]
    binary: bool = False

    @property
    def name(self) -> str:
        return self.compute.__name__
