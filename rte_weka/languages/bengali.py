"""Bengali."""

from functools import cache

import regex

from rte_weka.languages.base import Language
from rte_weka.languages.bengali_stems import stem
from rte_weka.languages.text import normalised, word_form
from rte_weka.lexicons.stop_words import iso_stop_words

_NEGATIONS = frozenset(normalised("না নি নয় নেই নাই নন নহে").split())
_NEGATIVE_ENDINGS = tuple(normalised("েনি েননি য়নি ইনি হননি ননি").split())
_NOT_NEGATIVE = frozenset(normalised("ইনি আইনি বেআইনি ফেনি শ্রেনি ট্রেনি").split())
_NUMBERS = {
    normalised(word + counter): str(value)
    for value, spellings in enumerate("এক দুই,দু তিন চার পাঁচ ছয় সাত আট নয় দশ".split(), 1)
    for word in spellings.split(",")
    for counter in ("", "টি", "টা", "জন", "জনের", "জনকে")
    if word + counter not in ("নয়", "এক", "একটি", "একটা")  # also "is not", and "a"
}


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(map(word_form, iso_stop_words("bn")))


def _negates(form: str) -> bool:
    return form in _NEGATIONS or (form.endswith(_NEGATIVE_ENDINGS) and form not in _NOT_NEGATIVE)


BENGALI = Language(
    "bn",
    "Bengali",
    regex.compile(r"[\p{Bengali}&&\p{L}][\p{Bengali}\u200c\u200d]*", regex.V1),
    stem,
    _stop_words,
    lambda form: form in _stop_words() or form in _NEGATIONS,
    _NUMBERS.get,
    _negates,
    function_words_lead=False,
    alike_in_sound=str.maketrans("ীূঈঊণষসযঙৎ", "িুইউনশশজংত", "়ঁ্"),
)
