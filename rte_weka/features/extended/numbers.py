"""Numbers that the hypothesis has changed: their value, sign, bound or unit."""

from collections.abc import Iterator
from decimal import Decimal

from rte_weka.features.base import Evidence
from rte_weka.features.extended.alignment import Alignment
from rte_weka.features.extended.measures import Measure, is_unit


def _changed(theirs: Measure, ours: Measure) -> Evidence:
    return Evidence(f"{theirs} is not {ours}", theirs.tokens, ours.tokens)


def changed_numbers(aligned: Alignment) -> Iterator[Evidence]:
    """An exact number, date or unit of the hypothesis is another in the text."""
    first_counting: dict[str | None, Measure] = {}
    first_of_value: dict[Decimal | str, dict[str | None, Measure]] = {}
    wordings: dict[tuple[Decimal | str, str | None], dict[tuple[str, str], Measure]] = {}
    for theirs in aligned.text_numbers:
        first_counting.setdefault(theirs.unit, theirs)
        first_of_value.setdefault(theirs.value, {}).setdefault(theirs.unit, theirs)
        wordings.setdefault((theirs.value, theirs.unit), {})[theirs.bound, theirs.country] = theirs
    for ours in aligned.numbers:
        h, unit = ours.tokens[0], ours.unit
        by_unit = first_of_value.get(ours.value, {})
        in_range = h in aligned.links and aligned.links[h].how == "in range"
        if (aligned.hypothesis.words[h] == "one" and not unit) or in_range:
            continue
        if unit in by_unit:
            if all(theirs.excludes(ours) for theirs in wordings[ours.value, unit].values()):
                yield _changed(by_unit[unit], ours)
        elif unit in first_counting and (unit or (not by_unit and h not in aligned.links)):
            yield _changed(first_counting[unit], ours)
        elif (
            by_unit
            and (ours.is_signed or ours.entity not in aligned.links)
            and is_unit(unit)
            and all(map(is_unit, by_unit))
        ):
            yield _changed(next(iter(by_unit.values())), ours)
