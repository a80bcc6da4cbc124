"""English."""

import threading
from functools import cache
from typing import Any

import regex

from rte_weka.languages.base import Counting, Language, Roles, by_word, poles_of, word_set
from rte_weka.syntax.quantities import amount

# The libraries' lists drop such words as "second", "old" and "fire".
_STOP_WORDS = frozenset(
    "a an the this that these those some any each every is are was were be been being am has have "
    "had do does did will would shall should may might can could must of in on at to for from by "
    "with about as into onto than and or but if while so there it its he his him she her they "
    "their them we our us you your i my me who whom whose which what when where also not no".split()
)
_NEGATIONS = frozenset("no not never nobody none nothing neither without cannot".split())
_NEGATIONS_WITHOUT_APOSTROPHE = word_set(
    "isnt arent wasnt werent dont doesnt didnt hasnt havent hadnt cant couldnt wont "
    "wouldnt shouldnt"
)
_POLES = poles_of(
    ("before prior", "after"),
    ("earlier", "later"),
    ("off", "on onto"),
    ("down", "up"),
    ("in into inside", "out outside"),
    ("below under beneath underneath", "above over"),
    ("behind", "ahead front"),
    ("against", "for"),
    ("less fewer", "more"),
)
_COUNTING = Counting(
    units=by_word(
        {
            "dollar": "dollar dollars usd",
            "pound": "pound pounds gbp",
            "euro": "euro euros eur",
            "yen": "yen",
            "rupee": "rupee rupees rs",
            "taka": "taka tk",
            "percent": "percent",
        }
    ),
    hedges=word_set(
        "about around nearly almost roughly approximately some over under above below than least "
        "most before after since until between within"
    ),
    joiners=word_set("and"),
    of_money={"k": "thousand", "m": "million", "bn": "billion"},
)
_ROLES = Roles(
    markers={word: word for word in word_set("by from to into than of on in at for behind under")},
    mutual=word_set(
        "and or with meet meets met meeting marry marries married resemble resembles equals "
        "borders near beside next versus vs"
    ),
    by_order=True,
)

_stemming = threading.Lock()  # the stemmer keeps state


@cache
def _stemmer() -> Any:
    import snowballstemmer  # loads every language's stemmer

    return snowballstemmer.stemmer("english")


def _stem(form: str) -> str:
    with _stemming:
        return str(_stemmer().stemWord(form))


def _number(form: str) -> str | None:
    value = amount(form) if form.isascii() else form
    return None if isinstance(value, str) else f"{value.normalize():f}"


def _negates(form: str) -> bool:
    return form in _NEGATIONS or form in _NEGATIONS_WITHOUT_APOSTROPHE or form.endswith("n't")


ENGLISH = Language(
    "en",
    "English",
    regex.compile(r"\p{Latin}[\p{Latin}\p{M}]*"),
    _stem,
    lambda: _STOP_WORDS,
    lambda form: form in _STOP_WORDS or _negates(form),
    _number,
    _negates,
    function_words_lead=True,
    poles=_POLES,
    counting=_COUNTING,
    roles=_ROLES,
    has_wordnet=True,
)
