"""Which columns are the text, the hypothesis, the label, the id and the task."""

from collections.abc import Callable, Collection, Mapping, Sequence

from rte_weka.data.labels import is_spelled_label, is_unlabelled, looks_like_label
from rte_weka.data.layout import LESSER_NAMES, USUAL_NAMES, Layout, simplified
from rte_weka.data.records import SAMPLE_ROWS, Records
from rte_weka.support.errors import InputError

NO_COLUMN = "none"
SENTENCES = ("text", "hypothesis")


def _ask(records: Records, role: str, problem: str) -> InputError:
    titles = ", ".join(records.title(index)[:40] for index in range(len(records.columns))[:20])
    options = "--text-column and --hypothesis-column" if role in SENTENCES else f"--{role}-column"
    return InputError(
        f"{records.name}: {problem}. It has {titles}. Choose with {options}, by name or by number."
    )


def called(names: Sequence[str], wanted: str) -> list[int]:
    """The columns of this name: as it is spelled or, failing that, in any case and spacing."""
    return [i for i, name in enumerate(names) if name.strip() == wanted] or [
        i for i, name in enumerate(names) if simplified(name) == simplified(wanted)
    ]


def _given(records: Records, role: str, given: str) -> int:
    if len(matches := called(records.header or (), given)) == 1:
        return matches[0]
    if given.isdecimal() and 1 <= int(given) <= len(records.columns):
        return int(given) - 1
    raise _ask(
        records, role, f"{'several columns are' if matches else 'no column is'} called {given!r}"
    )


def mostly(records: Records, among: Sequence[int], test: Callable[[str], bool]) -> list[int]:
    def passes(index: int) -> bool:
        sample = [
            cell for cell in records.cells(index, 10 * SAMPLE_ROWS) if not is_unlabelled(cell[:40])
        ]
        return 2 * sum(map(test, sample)) > len(sample)

    return list(filter(passes, among))


def _by_name(records: Records, role: str, free: list[int]) -> list[int]:
    names = {index: simplified(records.header[index]) for index in free} if records.header else {}
    found = [index for name in USUAL_NAMES[role] for index in names if names[index] == name]
    if role == "label" and len(found) > 1:
        # Our own predictions have `entailment` and `probability` before `label` and `gold`.
        preferred = [i for i in found if names[i].startswith("gold")] or [
            i for i in found if names[i] == "label" and "probability" in names.values()
        ]
        return preferred or mostly(records, found, looks_like_label) or found
    lesser = [index for index in names if names[index] in LESSER_NAMES.get(role, ())]
    return found[:1] if role in ("id", "task") else found or lesser


def _by_content(records: Records, role: str, free: list[int]) -> list[int]:
    if role == "id":
        unnamed = [i for i in free if not (records.header and records.header[i].strip())]
        readable = len(records.rows) - len(records.problems)
        unique = [i for i in unnamed if len(set(records.cells(i)) - {""}) == readable]
        return unique if len(unique) == 1 else []
    if role == "task" or records.header:
        return []
    if role == "label":
        return mostly(records, free, is_spelled_label) or _numbered_or_unknown_labels(records, free)
    sentences = mostly(
        records, free, lambda cell: len(cell.split(None, 1)) > 1 and not is_spelled_label(cell)
    )
    return sentences[:1] if role == "text" and len(sentences) == 2 else sentences


def _numbered_or_unknown_labels(records: Records, free: list[int]) -> list[int]:
    """Without a header, labels are the values that repeat: ids do not."""
    kinds = {index: len(set(records.cells(index)) - {""}) for index in free}
    repeating = [index for index in free if 0 < kinds[index] < min(len(records.rows), 6)]
    return (
        mostly(records, repeating, looks_like_label)
        or repeating
        or mostly(records, free, lambda cell: cell.strip() in ("0", "1"))
    )


def _by_position(records: Records, roles: Mapping[str, int]) -> dict[str, int]:
    """Where just the sentences' columns are left, the text comes first."""
    missing = [role for role in SENTENCES if role not in roles]
    free = [index for index in range(len(records.columns)) if index not in roles.values()]
    if missing and len(free) != len(missing):
        raise _ask(records, missing[0], f"no column is clearly the {missing[0]}")
    return dict(zip(missing, free, strict=False))


def find_columns(
    records: Records,
    layout: Layout,
    wanted: Collection[str] = USUAL_NAMES,
    by_position: bool = False,
) -> dict[str, int]:
    """Each wanted role's column. Both sentences must have one, if they are wanted."""
    given = {role: name for role in wanted if (name := layout.given(role))}
    roles = {role: _given(records, role, name) for role, name in given.items() if name != NO_COLUMN}
    for role in (role for role in wanted if role not in given):
        free = [index for index in range(len(records.columns)) if index not in roles.values()]
        found = _by_name(records, role, free) or _by_content(records, role, free)
        if len(found) > 1:
            raise _ask(records, role, f"several columns could be the {role}")
        if found and (role in SENTENCES or any(records.cells(found[0]))):
            roles[role] = found[0]
    if by_position:
        roles |= _by_position(records, roles)
    for role in (role for role in SENTENCES if role in wanted and role not in roles):
        raise _ask(records, role, f"no column is clearly the {role}")
    return roles
