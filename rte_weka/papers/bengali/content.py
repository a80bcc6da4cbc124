"""Sections 3.1 to 3.4: from a sentence to the stems of its content words."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from rte_weka.languages.stems import stem
from rte_weka.languages.text import is_bengali, word_form, word_forms, words
from rte_weka.lexicons.forms import part_of_speech
from rte_weka.lexicons.stop_words import iso_stop_words
from rte_weka.support import resources
from rte_weka.support.cache import cached
from rte_weka.syntax.fast import FastParser
from rte_weka.syntax.parsing import parse_texts

_OPEN_TAGS = frozenset({"NN", "NNC", "NNP", "NST", "XC", "VM", "VAUX", "JJ", "RB"})
# The libraries' English lists drop such words as "second", "old" and "fire".
_ENGLISH_FUNCTION_WORDS = (
    "a an the this that these those some any each every is are was were be been being am has have "
    "had do does did will would shall should may might can could must of in on at to for from by "
    "with about as into onto than and or but if while so there it its he his him she "
    "her they their "
    "them we our us you your i my me who whom whose which what when where also not no"
)


@cache
def stop_words() -> frozenset[str]:
    return frozenset([*map(word_form, iso_stop_words("bn")), *_ENGLISH_FUNCTION_WORDS.split()])


def closed_class_words(tagged: Iterable[tuple[str, str]]) -> frozenset[str]:
    """A unigram tagger, cut down to the one thing asked of it. An unseen word is a content word."""
    tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in tagged:
        tags[word_form(word)][tag] += 1
    return frozenset(
        word for word, counts in tags.items() if counts.most_common(1)[0][0] not in _OPEN_TAGS
    )


@cache
def _bengali_closed_classes() -> frozenset[str]:
    # The tagged text has no stated licence, so the tagger is trained here and never shipped.
    def train() -> frozenset[str]:
        with zipfile.ZipFile(resources.obtain(resources.BENGALI_TAGS)) as archive:
            text = archive.read("indian/bangla.pos").decode(errors="replace")
        return closed_class_words(re.findall(r"(\S+)_([A-Z]+)\s", text))

    return cached("bengali-tagger-1", frozenset[str], train)


def is_bengali_content(form: str) -> bool:
    return not form[0].isdigit() and form not in _bengali_closed_classes()


def _open_class_words(sentences: Sequence[str]) -> list[list[str]]:
    # One English line in a Bengali topic is no reason to load the English tagger.
    if 2 * sum(map(is_bengali, sentences)) >= len(sentences):
        return [list(filter(is_bengali_content, word_forms(text))) for text in sentences]
    parses = parse_texts(FastParser(), sentences)

    def tagged(text: str) -> list[str]:
        tokens = [token for token in parses[text].tokens if part_of_speech(token.tag)]
        inside = {offset for token in tokens for offset in range(token.start, token.end)}
        return [word.form for word in words(text) if word.start in inside]

    return list(map(tagged, sentences))


def content_stems(sentences: Sequence[str], tagging: bool) -> list[frozenset[str]]:
    """With `tagging`, only nouns, verbs, adjectives and adverbs."""
    found = _open_class_words(sentences) if tagging else map(word_forms, sentences)
    stop = stop_words()
    return [frozenset(map(stem, set(some) - stop)) for some in found]


def cosine(first: frozenset[str], second: frozenset[str]) -> float:
    """Equation 1, times 100. The paper prints a union, but its example uses the intersection."""
    return (
        100 * len(first & second) / (len(first) * len(second)) ** 0.5 if first and second else 0.0
    )
