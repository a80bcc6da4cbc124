"""What a language says of a word, which is given in the form that `text.word_form` makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import regex


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str
    name: str
    word: regex.Pattern[str]
    """A word in its script."""
    stem: Callable[[str], str]
    stop_words: Callable[[], frozenset[str]]
    """As a paper would remove them."""
    is_function_word: Callable[[str], bool]
    """Whether a word adds no information of its own."""
    number: Callable[[str], str | None]
    """The value of a numeral or a number word, in digits."""
    negates: Callable[[str], bool]
    function_words_lead: bool
    """Whether they open a phrase, as prepositions do, or close it."""
    has_wordnet: bool = False
    alike_in_sound: Mapping[int, int | None] = field(default_factory=dict)
    """Letters that writers interchange."""
