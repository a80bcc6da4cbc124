"""From a file's label spellings to entailment or not."""

import re
from collections.abc import Callable, Sequence

from rte_weka.data.arrow import distinct, translated
from rte_weka.data.layout import simplified
from rte_weka.support.errors import InputError

_YES = "entailment entails entail entailed true yes y t"
_NO = (
    "notentailment nonentailment noentailment notentails notentail notentailed nonentailed "
    "doesnotentail neutral contradiction contradicts contradict contradictory unknown false no n f"
)
_SPELLINGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_UNLABELLED = frozenset({"", "-", "?", "-1", "na", "n/a", "#n/a", "nan", "null", "none", "hidden"})
_CLASS_NUMBERS = frozenset("0123")
_MOST_OTHER_CLASSES = 2


def canonical(label: str) -> str:
    """One spelling whatever the letter case, and whether a spreadsheet wrote 1 or 1.0."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", label.strip().casefold())


def is_unlabelled(label: str) -> bool:
    return canonical(label) in _UNLABELLED


def is_spelled_label(cell: str) -> bool:
    return len(cell) < 20 and simplified(cell) in _SPELLINGS


def looks_like_label(cell: str) -> bool:
    return is_spelled_label(cell) or canonical(cell) in _CLASS_NUMBERS


def _by_true_label(values: list[str], true: str) -> dict[str, bool]:
    """The meanings that --true-label settles. A value that may be a slip is left out."""
    others = [value for value in values if value != true]
    if true in _CLASS_NUMBERS:
        others = [value for value in others if value in _CLASS_NUMBERS]
    elif is_spelled_label(true):
        others = list(filter(is_spelled_label, others))
    if true not in values and (len(others) > 1 or true not in _CLASS_NUMBERS):
        return {}
    return {true: True} | dict.fromkeys(others[:_MOST_OTHER_CLASSES], False)


def _refusal(label: str, values: list[str], place: str, true_label: str | None) -> InputError:
    listed = ", ".join(repr(value[:40]) for value in values[:6])
    if true_label is None and _CLASS_NUMBERS.issuperset(values):
        return InputError(
            f"{place}: the labels are numbers ({listed}), and 0 means entailment in some data "
            "sets and 1 in others. Say which with --true-label VALUE."
        )
    return InputError(
        f"{place}: the label {label[:40]!r} is unknown; the file has {listed}. Correct it, or "
        "name the value that means entailment with --true-label VALUE."
    )


def entailments(
    labels: Sequence[str], names: Sequence[str], true_label: str | None, place: Callable[[int], str]
) -> list[bool | None]:
    """`names` are what the file's metadata calls its integer labels, if anything."""
    named = {str(i): canonical(name) for i, name in enumerate(names) if is_spelled_label(name)}
    spellings = {label: named.get(canonical(label), canonical(label)) for label in distinct(labels)}
    values = [value for value in dict.fromkeys(spellings.values()) if value not in _UNLABELLED]
    meanings = {value: _SPELLINGS[simplified(value)] for value in values if is_spelled_label(value)}
    is_known = len(meanings) == len(values) and meanings.get(canonical(true_label or ""))
    if true_label and not is_known and (canonical(true_label) in values or not meanings):
        meanings = _by_true_label(values, canonical(true_label))
        if values == ["1"] and meanings.get("1"):
            meanings["-1"] = False  # with no 0 in the file, the classes are +1 and -1
    for label, value in spellings.items():
        if value not in meanings and value not in _UNLABELLED:
            raise _refusal(label, values, place(labels.index(label)), true_label)
    lookup = {label: meanings.get(value) for label, value in spellings.items()}
    return translated(labels, lookup)


def entailment_class(classes: Sequence[str], true_label: str | None = None) -> str | None:
    """Which of an ARFF file's classes means entailment, if that is known."""
    named = [name for name in classes if true_label and canonical(name) == canonical(true_label)]
    spelled = [name for name in classes if _SPELLINGS.get(simplified(name))]
    return next(iter(named + spelled), None)
