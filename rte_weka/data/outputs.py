"""Whether a file may be written over: our own output may, and a person's work may not."""

from collections.abc import Iterable
from pathlib import Path

from rte_weka.data.arff import is_our_arff
from rte_weka.data.formats.content import Content, load
from rte_weka.data.formats.detection import holds_arff, read_records
from rte_weka.data.labels import is_unlabelled
from rte_weka.data.layout import USUAL_NAMES, Layout, simplified
from rte_weka.data.records import Records
from rte_weka.support import files
from rte_weka.support.errors import InputError
from rte_weka.support.files import StrPath
from rte_weka.support.progress import silenced

PREDICTION_COLUMNS = ("id", "text", "hypothesis", "entailment", "probability")
JUDGEMENT_COLUMNS = ("id", "sentence1", "sentence2", "label", "adds")
MINED_COLUMNS = (
    "id", "sentence1", "sentence2", "label", "kind", "cosine", "topic", "source1", "source2"
)  # fmt: skip


def is_as_mined(records: Records) -> bool:
    if tuple(records.header or ()) != MINED_COLUMNS or records.problems:
        return False
    labels, kinds = (records.cells(MINED_COLUMNS.index(name)) for name in ("label", "kind"))
    return all(
        label == "NO" if kind == "negative" else is_unlabelled(label)
        for label, kind in set(zip(labels, kinds, strict=True))
    )


def _work_in(content: Content) -> str | None:
    if holds_arff(content):
        return None if is_our_arff(content.text) else "ARFF that rte-weka did not write"
    records = read_records(content, Layout())
    header = tuple(records.header or ())
    if header[:5] in (PREDICTION_COLUMNS, JUDGEMENT_COLUMNS) or is_as_mined(records):
        return None
    if len(records.columns) < 2:
        return None
    labelled = not set(USUAL_NAMES["label"]).isdisjoint(map(simplified, header))
    return "labelled pairs or annotations" if labelled else "data that rte-weka did not write"


def _work_at(path: Path) -> str | None:
    with path.open("rb") as file:
        start = file.read(100)
    is_ours = start.startswith((b"<!DOCTYPE html>", b"\xac\xed", b"%PDF")) or b"model.json" in start
    if is_ours or not start.strip() or path.suffix.lower() == ".svg":
        return None
    try:
        with silenced():
            return _work_in(load(path))
    except InputError:
        return "data that rte-weka did not write"


def check_output(output: StrPath, inputs: Iterable[object] = (), force: bool = False) -> None:
    """Refuse, before any long work, an output that cannot be written or would destroy work."""
    files.require_writable(output)
    if force or files.is_stream(output) or not Path(output).exists():
        return
    if files.is_among(output, (path for path in inputs if isinstance(path, str | Path))):
        raise InputError(f"{output} is also an input. Choose another name, or add --force.")
    if work := _work_at(Path(output)):
        raise InputError(f"{output} holds {work}. Choose another name, or add --force.")
