"""Finding the words of one side that name the same thing as a word of the other."""

from collections.abc import Iterable, Iterator

from rte_weka.features.side import Side

_Name = frozenset[str]


def name_words(side: Side, index: int) -> _Name:
    return frozenset(side.words[member] for member in side.name(index))


class NameIndex:
    """Names are units: Ariel Sharon is Sharon, but not Omri Sharon.

    Each name is looked up by its rarest word, as a long text may share one among thousands.
    """

    def __init__(self, side: Side, heads: Iterable[int]) -> None:
        self._first: dict[tuple[str, _Name], int] = {}
        for index in heads:
            self._first.setdefault((side.words[index], name_words(side, index)), index)
        self._with_word: dict[tuple[str, str], list[_Name]] = {}
        for head, name in self._first:
            for word in name:
                self._with_word.setdefault((head, word), []).append(name)
        self._with_rarest: dict[tuple[str, str], list[_Name]] = {}
        for head, name in self._first:
            self._with_rarest.setdefault(self._rarest(head, name), []).append(name)

    def _rarest(self, head: str, name: _Name) -> tuple[str, str]:
        keys = [(head, word) for word in sorted(name)]
        return min(keys, key=lambda key: len(self._with_word.get(key, ())))

    def same_as(self, other: Side, index: int) -> Iterator[int]:
        """The first token of each name that holds this one, or that this one holds."""
        head = other.words[index]
        if (head, head) not in self._with_word:
            return
        name = name_words(other, index)
        for longer in self._with_word.get(self._rarest(head, name), ()):
            if name <= longer:
                yield self._first[head, longer]
        for word in sorted(name):
            for shorter in self._with_rarest.get((head, word), ()):
                if shorter < name:
                    yield self._first[head, shorter]
