"""Bengali."""

from functools import cache

import regex

from rte_weka.languages.base import GENITIVE, Language, Roles, by_word, pattern, poles_of, word_set
from rte_weka.languages.bengali_numbers import COUNTING, NUMBERS
from rte_weka.languages.bengali_stems import has_its_own_ra, stem
from rte_weka.languages.bengali_verbs import affirmed, colloquial, has_negation
from rte_weka.languages.text import word_form
from rte_weka.lexicons.stop_words import iso_stop_words

_NEGATIONS = word_set("না নি নয় নেই নাই নন নহে নই")
_LACKING = pattern("...হীন$")
_POLES = poles_of(
    ("আগে আগেই আগের পূর্বে পূর্বেই", "পর পরে পরেই পরেও পরের"),
    ("গত", "আগামী"),
    ("নিচে নীচে তলায়", "উপর উপরে ওপর ওপরে"),
    ("ভিতরে ভেতরে", "বাইরে বাহিরে"),
    ("পিছনে পেছনে", "সামনে"),
    ("বিপক্ষে বিরুদ্ধে", "পক্ষে"),
    ("কম", "বেশি অধিক"),
)
# The published stop list has these, though each can be all that two sentences differ in.
_INFORMATIVE = word_set("আজ দিন প্রথম শুরু বিনা ছাড়া")
_PRONOUNS = by_word(
    {
        "আমি": "আমাকে আমায় আমার",
        "আমরা": "আমাদের",
        "তুমি": "তোমাকে তোমায় তোমার",
        "তোমরা": "তোমাদের",
        "আপনি": "আপনাকে আপনার",
        "সে": "তাকে তার তাহাকে তাহার",
        "তিনি": "তাঁকে তাঁর তাঁহাকে তাঁহার",
        "তারা": "তাদের তাহারা তাহাদের",
    }
)
_CASES = {
    "object": regex.compile(r".(?:কে|দের)[ইও]?$"),
    GENITIVE: regex.compile(r".[া-ৌ]র[ইও]?$"),
}


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(map(word_form, iso_stop_words("bn")))


def _is_function_word(form: str) -> bool:
    if form in _POLES or form in _INFORMATIVE:
        return False
    plain = affirmed(form)
    if form in _NEGATIONS or form in _PRONOUNS or form in _PRONOUNS.values():
        return True
    return not _stop_words().isdisjoint({form, plain, *colloquial(plain)})


def _negates(form: str) -> bool:
    return form in _NEGATIONS or has_negation(form) or bool(_LACKING.search(form))


def _case(form: str) -> str:
    cases = (name for name, ending in _CASES.items() if ending.search(form))
    return "" if has_its_own_ra(form) else next(cases, "")


BENGALI = Language(
    "bn",
    "Bengali",
    regex.compile(r"[\p{Bengali}&&\p{L}][\p{Bengali}\u200c\u200d]*", regex.V1),
    stem,
    _stop_words,
    _is_function_word,
    NUMBERS.get,
    _negates,
    function_words_lead=False,
    poles=_POLES,
    counting=COUNTING,
    roles=Roles(
        markers=by_word(
            {
                "from": "থেকে হইতে",
                "at": "কাছে নিকট",
                "than": "চেয়ে চাইতে",
                "for": "জন্য",
                "by": "দ্বারা কর্তৃক",
            }
        ),
        mutual=word_set("ও এবং আর বা সঙ্গে সাথে সহিত বনাম বিয়ে"),
        case=_case,
        bare=lambda form: _PRONOUNS.get(form, form),
    ),
    affirmed=affirmed,
    colloquial=colloquial,
    alike_in_sound=str.maketrans("ীূঈঊণষসযঙৎ", "িুইউনশশজংত", "়ঁ্"),
)
