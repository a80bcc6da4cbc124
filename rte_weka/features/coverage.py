"""How each sentence covers the other. Unlike Das and Pal's, these features
see direction, negation, numbers and spelling."""

from itertools import pairwise

from rapidfuzz.distance import Indel, LCSseq

from rte_weka.data.pairs import Pairs
from rte_weka.features.base import Group, looked_up, ratio
from rte_weka.features.matching import View, views
from rte_weka.languages.text import word_count

MAX_SENTENCE_WORDS = 1000


def _of_one_side(view: View, trigrams: set[str], other_trigrams: set[str]) -> dict[str, float]:
    own, other, support = view.own, view.other, view.support
    lengths = {index: len(own.terms[index].stem) for index in own.content}
    pairs, other_pairs = (list(pairwise(s.terms[i].stem for i in s.content)) for s in (own, other))
    return {
        "coverage": view.coverage,
        "weighted_coverage": ratio(
            sum(support[i] * length for i, length in lengths.items()), sum(lengths.values())
        ),
        "word_coverage": ratio(sum(support), len(support)),
        "trigram_coverage": ratio(len(trigrams & other_trigrams), len(trigrams)),
        "bigram_coverage": ratio(sum(pair in other_pairs for pair in pairs), len(pairs)),
        "extra_words": len(view.extra),
        "extra_function_words": support.count(0) - len(view.extra),
        "extra_numbers": len(own.numbers - other.numbers),
        "implied_words": sum(0 < strength < 0.8 for strength in support),
        "opening_matches": support[own.content[0]] if own.content else 0,
        "ending_matches": support[own.content[-1]] if own.content else 0,
        "negated": own.negated,
        "length": len(support),
    }


def lexical_features(first: View, second: View) -> dict[str, float]:
    a, b = first.own, second.own
    trigrams = a.trigrams(), b.trigrams()
    sides = _of_one_side(first, *trigrams), _of_one_side(second, *trigrams[::-1])
    stems = [[sentence.terms[i].stem for i in sentence.content] for sentence in (a, b)]
    shared = len(set(stems[0]) & set(stems[1]))
    features = {
        f"{side}_{name}": value
        for side, found in zip(("first", "second"), sides, strict=True)
        for name, value in found.items()
    }
    for name in ("coverage", "trigram_coverage", "extra_words"):
        features[f"least_{name}"], features[f"most_{name}"] = sorted(side[name] for side in sides)
    return features | {
        "trigram_cosine": (sides[0]["trigram_coverage"] * sides[1]["trigram_coverage"]) ** 0.5,
        "spelling_similarity": Indel.normalized_similarity(
            *(" ".join(sorted(some)) for some in stems)
        ),
        "order_kept": min(ratio(LCSseq.similarity(*stems), shared), 1),
        "shared_words": shared,
        "shared_numbers": len(a.numbers & b.numbers),
        "numbers_conflict": bool(a.numbers - b.numbers and b.numbers - a.numbers),
        "negation_differs": a.negated != b.negated,
        "opposites": first.has_opposite,
        "length_difference": len(a.terms) - len(b.terms),
    }


def long_sentences(pairs: Pairs, recipe: object = None) -> dict[int, str]:
    return {
        index: f"the {side} sentence is over the limit of {MAX_SENTENCE_WORDS} words. Split it"
        for side, sentences in (("second", pairs.hypotheses), ("first", pairs.texts))
        for index, sentence in enumerate(sentences)
        if len(sentence) > MAX_SENTENCE_WORDS and word_count(sentence) > MAX_SENTENCE_WORDS
    }


COVERAGE = Group(
    looked_up(
        {
            name: f"{name.replace('_', ' ').capitalize()}."
            for name in lexical_features(*views("", ""))
        }
    ),
    lambda pairs, recipe: (lexical_features(*views(*pair)) for pair in pairs.sentences()),
    problems=long_sentences,
)
