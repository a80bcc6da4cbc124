"""What every parser returns: tokens, and Stanford Dependencies in basic and collapsed form."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

ROOT = -1
"""The governor of a sentence's root."""


class Token(Struct, frozen=True, array_like=True, gc=False):
    word: str
    """Exactly `text[start:end]`, whatever the parser's tokenizer made of it."""
    tag: str
    """A Penn Treebank tag."""
    start: int
    end: int


class Dependency(Struct, frozen=True, array_like=True, gc=False):
    relation: str
    governor: int
    dependent: int


class Parse(Struct, frozen=True, array_like=True, gc=False):
    """One text. Its sentences are pooled: dependencies index `tokens`, and omit punctuation."""

    text: str
    tokens: tuple[Token, ...]
    sentence_starts: tuple[int, ...]
    basic: tuple[Dependency, ...]
    collapsed: tuple[Dependency, ...]

    def words(self, indices: Sequence[int]) -> str:
        return " ".join("ROOT" if i == ROOT else self.tokens[i].word for i in indices)


class Parser(Protocol):
    @property
    def identity(self) -> str:
        """The parser and its model, for cache keys and signatures. Loads nothing heavy."""

    def problems(self, texts: Sequence[str]) -> dict[str, str]:
        """By text: why it is past the parser's limit."""

    def parse(self, texts: Sequence[str]) -> Iterator[Parse]:
        """Parse distinct texts that have no problem, yielding them in any order."""
