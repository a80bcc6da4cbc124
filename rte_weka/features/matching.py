"""Which words two sentences share, allowing for inflection, spelling and, in English, meaning."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import Indel

from rte_weka.languages.known import language_of_script, language_of_word, sound_of, stem
from rte_weka.languages.text import words
from rte_weka.lexicons.forms import root_form
from rte_weka.lexicons.senses import implied_by, senses, senses_of

_SAME_SPELLING = 0.8
_ENGLISH_TAGS = {"n": "NNS", "v": "VBN", "a": "JJ"}


@dataclass(frozen=True)
class Term:
    """What is known of a word, apart from its place."""

    form: str
    stem: str
    sound: str
    number: str | None
    negates: bool
    is_content: bool
    roots: frozenset[str] = frozenset()
    senses: frozenset[int] = frozenset()
    implies: frozenset[int] = frozenset()
    opposites: frozenset[str] = frozenset()


@lru_cache(maxsize=1 << 16)
def _term(form: str, with_wordnet: bool) -> Term:
    language = language_of_word(form)
    number, negates = language.number(form), language.negates(form)
    is_content = bool(number) or not language.is_function_word(form)
    plain = form, number or stem(form), sound_of(stem(form)), number, negates, is_content
    if not (with_wordnet and is_content):
        return Term(*plain)
    roots = {part: root_form(form.removesuffix("'s"), tag) for part, tag in _ENGLISH_TAGS.items()}
    return Term(
        *plain,
        frozenset(roots.values()),
        frozenset(sense for part, root in roots.items() for sense in senses_of(root, part)),
        frozenset(sense for part, root in roots.items() for sense in implied_by(root, part)),
        frozenset(word for root in roots.values() for word in senses().antonyms.get(root, ())),
    )


@lru_cache(maxsize=1 << 18)
def _support(claimed: str, offered: str, with_wordnet: bool) -> float:
    """How far one word bears out another, from 0 to 1. *Dog* bears out *animal*."""
    a, b = _term(claimed, with_wordnet), _term(offered, with_wordnet)
    if a.stem == b.stem or not a.roots.isdisjoint(b.roots):
        return 1.0
    if (
        a.number
        or b.number
        or not (a.is_content and b.is_content)
        or not a.opposites.isdisjoint(b.roots)
    ):
        return 0.0
    if a.sound == b.sound or not a.senses.isdisjoint(b.senses):
        return 0.9
    shorter, longer = sorted((a.sound, b.sound), key=len)
    if len(shorter) >= 4 + with_wordnet and (
        shorter in longer or Indel.normalized_similarity(shorter, longer) >= _SAME_SPELLING
    ):
        return 0.8
    return 0.7 if not a.senses.isdisjoint(b.implies) else 0.0


class Sentence:
    def __init__(self, text: str) -> None:
        self.text, self.words, self.language = text, words(text), language_of_script(text)
        self.terms = [_term(word.form, self.language.has_wordnet) for word in self.words]
        self.content = [index for index, term in enumerate(self.terms) if term.is_content]
        self.numbers = {term.number for term in self.terms if term.number}
        self.negated = any(term.negates for term in self.terms)

    def trigrams(self) -> set[str]:
        spelled = sound_of(f" {' '.join(term.form for term in self.terms)} ")
        return {spelled[i : i + 3] for i in range(len(spelled) - 2)}


@dataclass(frozen=True)
class View:
    """One sentence, seen against the other."""

    own: Sentence
    other: Sentence

    @cached_property
    def support(self) -> list[float]:
        """For each word, how far the other sentence bears it out."""
        with_wordnet = self.own.language.has_wordnet and self.other.language.has_wordnet
        stems, forms = (
            {term.stem for term in self.other.terms},
            [self.other.terms[i].form for i in self.other.content],
        )
        return [
            1.0
            if term.stem in stems
            else max((_support(term.form, form, with_wordnet) for form in forms), default=0.0)
            if term.is_content
            else 0.0
            for term in self.own.terms
        ]

    @cached_property
    def extra(self) -> list[int]:
        """The content words that only this sentence has."""
        return [index for index in self.own.content if not self.support[index]]

    @cached_property
    def coverage(self) -> float:
        judged = self.own.content or range(len(self.support))
        return sum(self.support[index] for index in judged) / (len(judged) or 1)

    @property
    def has_opposite(self) -> bool:
        theirs = {root for term in self.other.terms for root in term.roots}
        return any(not self.own.terms[index].opposites.isdisjoint(theirs) for index in self.extra)


def views(first: str, second: str) -> tuple[View, View]:
    a, b = Sentence(first), Sentence(second)
    return View(a, b), View(b, a)
