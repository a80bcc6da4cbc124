"""An entailment model run in both directions, as features for partial entailment."""

from typing import TYPE_CHECKING

from rte_weka.data.pairs import Pairs
from rte_weka.features.base import Group, looked_up
from rte_weka.features.model_scores import described, log_odds, named
from rte_weka.languages.text import normalised
from rte_weka.nli.judge import Probabilities

if TYPE_CHECKING:
    from rte_weka.features.recipe import Recipe


def _in_both_orders(pairs: Pairs) -> tuple[list[str], list[str]]:
    first, second = (list(map(normalised, side)) for side in (pairs.texts, pairs.hypotheses))
    return first + second, second + first


def both_ways(pairs: Pairs, recipe: "Recipe") -> list[tuple[Probabilities, Probabilities]]:
    """For each pair: whether the first sentence entails the second, and the reverse."""
    scores = recipe.judge.probabilities(*_in_both_orders(pairs))
    return list(zip(scores[: len(pairs)], scores[len(pairs) :], strict=True))


def _of_both_ways(forward: Probabilities, backward: Probabilities) -> dict[str, float]:
    return (named("forward", forward) | named("backward", backward)) | {
        "least_log_odds": min(log_odds(forward), log_odds(backward)),
        "both_entail": forward.entailment * backward.entailment,
    }


def _problems_both_ways(pairs: Pairs, recipe: "Recipe") -> dict[int, str]:
    problems = recipe.judge.problems(*_in_both_orders(pairs))
    return {index % len(pairs): problem for index, problem in problems.items()}


BOTH_WAYS = Group(
    looked_up(
        described("forward", ", from the first sentence to the second")
        | described("backward", ", from the second sentence to the first")
        | {
            "least_log_odds": "The lower of the two log odds.",
            "both_entail": "The product of the two probabilities of entailment.",
        }
    ),
    lambda pairs, recipe: (_of_both_ways(*scores) for scores in both_ways(pairs, recipe)),
    ("model",),
    problems=_problems_both_ways,
)
