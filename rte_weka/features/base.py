"""What a feature returns, and what makes a set of them."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from rte_weka.data.pairs import Pairs
from rte_weka.data.schemes import TWO_WAY, LabelScheme

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe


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
    name: str = ""
    """The function's, unless given."""
    description: str = ""
    """The first line of the function's docstring, unless given."""

    def __post_init__(self) -> None:
        summary = (inspect.getdoc(self.compute) or "").partition("\n")[0]
        object.__setattr__(self, "name", self.name or self.compute.__name__)
        object.__setattr__(self, "description", self.description or summary)


def looked_up(descriptions: Mapping[str, str]) -> tuple[Feature[Mapping[str, float]], ...]:
    """Features that are computed all together, as a mapping of their values."""

    def feature(name: str) -> Feature[Mapping[str, float]]:
        value = itemgetter(name)
        return Feature(lambda values: Finding(value(values)), False, name, descriptions[name])

    return tuple(map(feature, descriptions))


@dataclass(frozen=True)
class Group(Generic[Given]):
    """Features that share one analysis of each pair."""

    features: tuple[Feature[Given], ...]
    analyse: Callable[[Pairs, "Recipe"], Iterator[Given]]
    """What the features are given, pair by pair. Anything missing should fail before it yields."""
    uses: tuple[Literal["parser", "reading", "model"], ...] = ()
    """The settings of a recipe that bear on the values."""
    lexicons: Callable[["Recipe"], str] = lambda recipe: ""
    problems: Callable[[Pairs, "Recipe"], dict[int, str]] = lambda pairs, recipe: {}
    """By index: why a pair is past a limit. It runs before any long work."""


@dataclass(frozen=True)
class FeatureSet:
    revision: int
    """Rises when a column is corrected. Columns are never dropped, or given another meaning."""
    groups: tuple[Group[Any], ...]
    classifier: str
    """The default."""
    languages: tuple[str, ...] | None = ("en",)
    """None for any."""
    labels: LabelScheme = TWO_WAY
    """The default."""
    model: str | None = None
    """The entailment model, where that is not the default one."""
    is_a_verdict: bool = False
    """Whether its columns are three-way probabilities, which answer with no training."""
