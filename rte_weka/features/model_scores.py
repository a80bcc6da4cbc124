"""An entailment model's verdict as features: one way, or both ways."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rte_weka.data.pairs import Pairs
from rte_weka.features.base import Group, looked_up
from rte_weka.languages.text import normalised
from rte_weka.nli.judge import Probabilities

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe

_SUREST = 1e-6


def log_odds(scores: Probabilities) -> float:
    """Tells 0.99 from 0.999, which a linear classifier cannot do from the probability."""
    return math.log(
        (scores.entailment + _SUREST) / (scores.neutral + scores.contradiction + _SUREST)
    )


def _named(prefix: str, scores: Probabilities) -> dict[str, float]:
    values = scores._asdict() | {"log_odds": log_odds(scores)}
    return {f"{prefix}_{name}": value for name, value in values.items()}


def _described(prefix: str, way: str = "") -> dict[str, str]:
    return {
        f"{prefix}_{name}": f"The entailment model's probability of the class {name}{way}."
        for name in Probabilities._fields
    } | {f"{prefix}_log_odds": f"The entailment model's log odds of entailment{way}."}


def _one_way(pairs: Pairs, recipe: "Recipe") -> Iterator[dict[str, float]]:
    found = recipe.judge.probabilities(pairs.texts, pairs.hypotheses)
    return (_named("model", scores) for scores in found)


def _in_both_orders(pairs: Pairs) -> tuple[list[str], list[str]]:
    first, second = (list(map(normalised, side)) for side in (pairs.texts, pairs.hypotheses))
    return first + second, second + first


def both_ways(pairs: Pairs, recipe: "Recipe") -> list[tuple[Probabilities, Probabilities]]:
    """For each pair: whether the first sentence entails the second, and the reverse."""
    scores = recipe.judge.probabilities(*_in_both_orders(pairs))
    return list(zip(scores[: len(pairs)], scores[len(pairs) :], strict=True))


def _of_both_ways(forward: Probabilities, backward: Probabilities) -> dict[str, float]:
    return (_named("forward", forward) | _named("backward", backward)) | {
        "least_log_odds": min(log_odds(forward), log_odds(backward)),
        "both_entail": forward.entailment * backward.entailment,
    }


def _problems_both_ways(pairs: Pairs, recipe: "Recipe") -> dict[int, str]:
    problems = recipe.judge.problems(*_in_both_orders(pairs))
    return {index % len(pairs): problem for index, problem in problems.items()}


ONE_WAY = Group(
    looked_up(_described("model")),
    _one_way,
    ("model",),
    problems=lambda pairs, recipe: recipe.judge.problems(pairs.texts, pairs.hypotheses),
)
BOTH_WAYS = Group(
    looked_up(
        _described("forward", ", from the first sentence to the second")
        | _described("backward", ", from the second sentence to the first")
        | {
            "least_log_odds": "The lower of the two log odds.",
            "both_entail": "The product of the two probabilities of entailment.",
        }
    ),
    lambda pairs, recipe: (_of_both_ways(*scores) for scores in both_ways(pairs, recipe)),
    ("model",),
    problems=_problems_both_ways,
)
