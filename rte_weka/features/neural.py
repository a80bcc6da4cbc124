"""An entailment model's verdict, as features."""

import math

from rte_weka.features.base import Evidence, Feature, Finding
from rte_weka.features.extended import Aligned
from rte_weka.nli.scoring import Probabilities

_SUREST = 1e-6


def _scores(pair: Aligned) -> Probabilities:
    assert pair.scores is not None
    return pair.scores


def _from_the_model(value: float) -> Finding:
    return Finding(value, [Evidence("from the entailment model")])


def model_entailment(pair: Aligned) -> Finding:
    return _from_the_model(_scores(pair).entailment)


def model_neutral(pair: Aligned) -> Finding:
    return _from_the_model(_scores(pair).neutral)


def model_contradiction(pair: Aligned) -> Finding:
    return _from_the_model(_scores(pair).contradiction)


def log_odds(scores: Probabilities) -> float:
    return math.log(
        (scores.entailment + _SUREST) / (scores.neutral + scores.contradiction + _SUREST)
    )


def model_log_odds(pair: Aligned) -> Finding:
    """Tells 0.99 from 0.999, which a linear classifier cannot do from the probability."""
    return _from_the_model(log_odds(_scores(pair)))


FEATURES: tuple[Feature[Aligned], ...] = tuple(
    map(Feature, (model_entailment, model_neutral, model_contradiction, model_log_odds))
)
