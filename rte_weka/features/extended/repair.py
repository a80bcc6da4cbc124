"""Undoing what misleads a parser: HTML entities, lost apostrophes and headline capitals."""

import html
import re
from html.entities import html5

import regex

from rte_weka.features.extended.casing import in_ordinary_case

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_AUXILIARIES = "do does did is are was were has have had could would should must need might ai"
# Some keyboards give an accent for the apostrophe, and some tokenizers a space.
_NEGATED = re.compile(rf"\b({_AUXILIARIES.replace(' ', '|')})(n)[ `´]?(t)\b", re.IGNORECASE)
# "Cant" and "wont" are words too: after a determiner, "be" or "of", or before "to" or a stop.
_CANT_OR_WONT = regex.compile(
    r"(?<!\b(?:the|an?|my|his|her|its|our|your|their|is|are|was|were|of) )"
    r"\b(ca|wo)(n)[`´]?(t)(?= (?!(?:to|of)\b)\w)",
    regex.IGNORECASE,
)
# A quick first look, which passes over the many words like "government".
_MAY_LACK_APOSTROPHE = re.compile(r"n(?<![^rv]en)[ `´]?t\b")
_CONTRACTED = re.compile(
    r"\b(?:([Yy]ou|[Tt]hey)(re|ve|ll)|([Ww]e|[Ii])(ve)"
    r"|([Tt]hat|[Tt]here|[Ss]he|[Hh]e)(s))(?= [a-z])"
)
_MONTH_MAY = regex.compile(
    r"(?<=\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Dd]uring|of|by|from|to|[Ll]ast|[Nn]ext|this|early|late) )"
    r"may(?=[.,;:!?]|$| (?:the|an?|he|she|it|we|they|and|or|of|to|at|in|when|last|this)\b)"
    r"|\bmay(?= \d)|(?<=\b[0-3]?\d(?:st|nd|rd|th)? )may(?=[.,;:!?]|$)"
)


def _unescaped(entity: re.Match[str]) -> str:
    name = entity[1] if entity[1] in html5 else entity[1].lower()
    if not (name in html5 or name.startswith("#")):
        return entity[0].replace("&amp;", "&")
    character = html.unescape(f"&{name}")
    return character if character.isprintable() else " "


def _with_apostrophes(text: str) -> str:
    if _MAY_LACK_APOSTROPHE.search(text.lower()):
        text = _CANT_OR_WONT.sub(r"\1\2'\3", _NEGATED.sub(r"\1\2'\3", text))
    return _CONTRACTED.sub(lambda found: "'".join(filter(None, found.groups())), text)


def repaired(text: str) -> str:
    """The text as it would ordinarily be typed. Ordinary text comes back as it is."""
    mended = in_ordinary_case(_with_apostrophes(_ENTITY.sub(_unescaped, text)))
    if "may" in mended:
        mended = _MONTH_MAY.sub("May", mended)
    return mended if any(map(str.isalnum, mended)) else text
