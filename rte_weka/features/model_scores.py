"""An entailment model's verdict as features."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rte_weka.data.pairs import Pairs
from rte_weka.features.base import Group, looked_up
from rte_weka.nli.judge import Probabilities

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe

_SUREST = 1e-6


def log_odds(scores: Probabilities) -> float:
    """Tells 0.99 from 0.999, which a linear classifier cannot do from the probability."""
    return math.log(
        (scores.entailment + _SUREST) / (scores.neutral + scores.contradiction + _SUREST)
    )


def denial(scores: Probabilities) -> float:
    return math.log((scores.contradiction + _SUREST) / (scores.neutral + _SUREST))


def named(prefix: str, scores: Probabilities) -> dict[str, float]:
    values = scores._asdict() | {"log_odds": log_odds(scores)}
    return {f"{prefix}_{name}": value for name, value in values.items()}


def described(prefix: str, way: str = "") -> dict[str, str]:
    return {
        f"{prefix}_{name}": f"The entailment model's probability of the class {name}{way}."
        for name in Probabilities._fields
    } | {f"{prefix}_log_odds": f"The entailment model's log odds of entailment{way}."}


def _one_way(pairs: Pairs, recipe: "Recipe") -> Iterator[dict[str, float]]:
    found = recipe.judge.probabilities(pairs.texts, pairs.hypotheses)
    return (named("model", scores) | {"model_denial": denial(scores)} for scores in found)


ONE_WAY = Group(
    looked_up(described("model")),
    _one_way,
    ("model",),
    problems=lambda pairs, recipe: recipe.judge.problems(pairs.texts, pairs.hypotheses),
)
NLI = replace(
    ONE_WAY,
    features=ONE_WAY.features
    + looked_up({"model_denial": "The model's log odds of contradiction against neutral."}),
)
