"""Which columns are the text, the hypothesis, the label, the id and the task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rte_weka.data.labels import is_spelled_label, is_unlabelled, looks_like_label
from rte_weka.data.layout import USUAL_NAMES, Layout, simplified
from rte_weka.data.records import SAMPLE_ROWS, Records
from rte_weka.support.errors import InputError

NO_COLUMN = "none"


def _title(records: Records, index: int) -> str:
    return (records.header[index].strip() if records.header else "") or f"column {index + 1}"


def _ask(records: Records, role: str, problem: str) -> InputError:
    titles = ", ".join(_title(records, index)[:40] for index in range(len(records.columns))[:20])
    options = "--text-column and --hypothesis-column" if role != "label" else "--label-column"
    return InputError(
        f"{records.name}: {problem}. It has {titles}. "
        f"Choose with {'--id-column' if role == 'id' else options}, by name or by number."
    )


def _given(records: Records, role: str, given: str) -> int:
    header = records.header or ()
    matches = [i for i, name in enumerate(header) if name.strip() == given] or [
        i for i, name in enumerate(header) if simplified(name) == simplified(given)
    ]
    if len(matches) == 1:
        return matches[0]
    if given.isdecimal() and 1 <= int(given) <= len(records.columns):
        return int(given) - 1
    raise _ask(
        records, role, f"{'several columns are' if matches else 'no column is'} called {given!r}"
    )


def _by_name(records: Records, role: str, free: list[int]) -> list[int]:
    names = {index: simplified(records.header[index]) for index in free} if records.header else {}
    found = [index for name in USUAL_NAMES[role] for index in names if names[index] == name]
    if role == "label" and len(found) > 1:
        gold = [index for index in found if names[index].startswith("gold")]
        return gold or _mostly(records, found, looks_like_label) or found
    return found[:1] if role in ("id", "task") else found


def _mostly(records: Records, among: list[int], test: Callable[[str], bool]) -> list[int]:
    def passes(column: Sequence[str]) -> bool:
        sample = [cell for cell in column[: 10 * SAMPLE_ROWS] if not is_unlabelled(cell)]
        return 2 * sum(map(test, sample)) > len(sample)

    return [index for index in among if passes(records.columns[index])]


def _by_content(records: Records, role: str, free: list[int]) -> list[int]:
    if role == "label":
        spelled = _mostly(records, free, is_spelled_label)
        return spelled if spelled or records.header else _numbered_or_unknown_labels(records, free)
    if role == "id":
        unnamed = [i for i in free if not (records.header and records.header[i].strip())]
        unique = [i for i in unnamed if len(set(records.columns[i]) - {""}) == len(records.rows)]
        return unique if len(unique) == 1 else []
    if role == "task" or records.header:
        return []
    sentences = _mostly(
        records, free, lambda cell: len(cell.split(None, 1)) > 1 and not is_spelled_label(cell)
    )
    return sentences[:1] if role == "text" and len(sentences) == 2 else sentences


def _numbered_or_unknown_labels(records: Records, free: list[int]) -> list[int]:
    """Without a header, labels are the values that repeat: ids do not."""
    kinds = {index: len(set(records.columns[index]) - {""}) for index in free}
    repeating = [index for index in free if 0 < kinds[index] < min(len(records.rows), 6)]
    return (
        _mostly(records, repeating, looks_like_label)
        or repeating
        or _mostly(records, free, lambda cell: cell.strip() in ("0", "1"))
    )


def _has_values(column: Sequence[str]) -> bool:
    return any(column[:SAMPLE_ROWS]) or any(column)


@dataclass(frozen=True)
class Columns:
    records: Records
    roles: dict[str, int]

    def cells(self, role: str) -> Sequence[str] | None:
        return self.records.columns[self.roles[role]] if role in self.roles else None

    def title(self, role: str) -> str:
        return _title(self.records, self.roles[role]) if role in self.roles else NO_COLUMN


def find_columns(records: Records, layout: Layout) -> Columns:
    if not records.rows:
        raise InputError(f"{records.name} has no pairs. Give a file with a pair in each row.")
    given = {role: name for role in USUAL_NAMES if (name := layout.given(role))}
    roles = {role: _given(records, role, name) for role, name in given.items() if name != NO_COLUMN}
    for role in (role for role in USUAL_NAMES if role not in given):
        free = [index for index in range(len(records.columns)) if index not in roles.values()]
        found = _by_name(records, role, free) or _by_content(records, role, free)
        if len(found) > 1:
            raise _ask(records, role, f"several columns could be the {role}")
        if found and (role in ("text", "hypothesis") or _has_values(records.columns[found[0]])):
            roles[role] = found[0]
    for role in ("text", "hypothesis"):
        if role not in roles:
            raise _ask(records, role, f"no column is clearly the {role}")
    return Columns(records, roles)
