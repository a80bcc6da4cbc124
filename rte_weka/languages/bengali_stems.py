"""Suffix rules for Bengali."""

from functools import cache
from unicodedata import category

import regex

from rte_weka.languages.base import pattern
from rte_weka.languages.text import normalised

_EMPHATIC = "ই ও"
_NOMINAL = "ের র কে তে য় ে দের রা েরা য়ের এর টা টি টুকু খানা খানি গুলো গুলি গুলা গণ হীন সহ"
_PERSONS = {
    "ছ": ("", "ে", "ি", "েন", "ো", "িল", "িলে", "িলেন", "িলাম", "িলো", "িলুম"),
    "ল": ("ে", "েন", "াম", "ো", "ুম"),
    "ব": ("ে", "েন", "ো", "ার"),
    "ত": ("ে", "েন", "াম"),
}
_ASPECTS = {
    "ছ": ("", "ে", "িয়া", "িতে", "িয়ে", "চ্", "য়ে", "ইয়া", "ইতে"),
    "ল": ("", "ি", "ই"),
    "ব": ("", "ি", "ই"),
    "ত": ("", "ি", "ই"),
}
_VERBAL = [
    *(
        aspect + tense + person
        for tense, persons in _PERSONS.items()
        for aspect in _ASPECTS[tense]
        for person in persons
    ),
    *"িয়া িয়ে ইয়া য়ে িল িত িব ইল ইত ইব েন েনি য়নি ুন ানো নো ওয়া".split(),
]
_FINAL_VOWELS = "া ি ী ো"
_SUFFIXES = frozenset(
    [*normalised(f"{_EMPHATIC} {_NOMINAL} {_FINAL_VOWELS}").split(), *map(normalised, _VERBAL)]
)
_LONGEST_SUFFIX = max(map(len, _SUFFIXES))
# Verbs of one syllable change their vowel, and are too short for the rules.
_SHORT_VERBS = {
    "হওয়া": "হ",
    "দেওয়া": "দি দে",
    "নেওয়া": "নি নে",
    "যাওয়া": "যা যে গি গে",
    "খাওয়া": "খা খে",
    "পাওয়া": "পা পে",
}
_LETTER = regex.compile(r"\p{L}")
_VOWEL_END = regex.compile(r"[া-ৌঅ-ঔ]$")
_AFTER_VOWELS_ONLY = frozenset(normalised("র য় য়ের").split())
_FEWEST_LETTERS = 2
# After a vowel, র is usually the genitive. In these endings and words it is part of the root:
# English -er and -or after clusters that native words lack, and Sanskrit and Persian suffixes.
_OWN_RA = pattern(
    r"(?:(?:(?<!ঘ)ন্|স্|প্|ক্|ল্|উ|মি|লি)টার|(?:ন্|র্|ল্)ডার|পুর|(?:ারা|্রন্থা|ঠা|বেষণা|ধনা|রক্ষা)গার|"
    r"(?:র|ধি|স্|ষ্|ৎ|ন্ধ|ং|্বী|প্র|প্রতি|উপ)কার|(?:বি|প্র|পা|ত্যা)চার|(?:ব্যব|উপ|প্রত্যা)হার|"
    r"(?:জমি|দোকান|ঠিকা|অংশী|চৌকি)দার|(?:সোম|ঙ্গল|বুধ|স্পতি|শুক্র|শনি|রবি|রোব|পরি)বার|"
    r"বাজার|হাজার|ডাক্তার|ডলার|অফিসার|উদ্ধার|গ্রে[পফ]্?তার|সংসার|শরীর|মন্দির|ঠাকুর|কুকুর)$"
)


def has_its_own_ra(word: str) -> bool:
    return bool(_OWN_RA.search(word))


@cache
def _short_verb_forms() -> dict[str, str]:
    return {
        normalised(root + ending + emphasis): normalised(verb)
        for verb, roots in _SHORT_VERBS.items()
        for root in roots.split()
        for ending in (*_VERBAL, "য়", "ওয়ার", "ওয়ায়", "য়াছে", "য়াছিল")
        if not category(ending[0]).startswith("M")
        for emphasis in ("", *_EMPHATIC.split())
    }


def _shortened(word: str) -> str:
    if has_its_own_ra(word):
        return word
    for cut in range(max(len(word) - _LONGEST_SUFFIX, 0), len(word)):
        if (suffix := word[cut:]) in _SUFFIXES:
            rest = word[:cut]
            if suffix in _AFTER_VOWELS_ONLY and not _VOWEL_END.search(rest):
                continue
            if len(_LETTER.findall(rest)) >= _FEWEST_LETTERS and not rest.endswith("্"):
                return rest
    return word


def stem(form: str) -> str:
    """Of a normalised word. Suffixes stack in Bengali, so they are removed until none is left."""
    if verb := _short_verb_forms().get(form):
        return verb
    while (shorter := _shortened(form)) != form:
        form = shorter
    return form
