"""English."""

import threading

import regex
import snowballstemmer

from rte_weka.languages.base import Language
from rte_weka.syntax.quantities import amount

# The libraries' lists drop such words as "second", "old" and "fire".
_STOP_WORDS = frozenset(
    "a an the this that these those some any each every is are was were be been being am has have "
    "had do does did will would shall should may might can could must of in on at to for from by "
    "with about as into onto than and or but if while so there it its he his him she her they "
    "their them we our us you your i my me who whom whose which what when where also not no".split()
)
_NEGATIONS = frozenset("no not never nobody none nothing neither without cannot".split())

_stemmer = snowballstemmer.stemmer("english")
_stemming = threading.Lock()  # the stemmer keeps state


def _stem(form: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(form))


def _number(form: str) -> str | None:
    value = amount(form) if form.isascii() else form
    return None if isinstance(value, str) else f"{value.normalize():f}"


def _negates(form: str) -> bool:
    return form in _NEGATIONS or form.endswith("n't")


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
    has_wordnet=True,
)
