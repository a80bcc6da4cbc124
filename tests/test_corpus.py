import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from support import ROOT, refusal, run_json

from rte_weka import InputError, partial
from rte_weka.data.schemes import PARTIAL

CLASSES = PARTIAL.classes


def write_labels(path, labels, start=0):
    rows = [f"first {n} x,second {n} y,{label}" for n, label in enumerate(labels, start)]
    path.write_text("\n".join(["sentence1,sentence2,label", *rows]))
    return path


def test_agreement(tmp_path):
    first = np.repeat(CLASSES, [4, 7, 4, 129])
    second = np.repeat(CLASSES, [5, 8, 2, 129])
    files = [
        write_labels(tmp_path / "a.csv", [*first, "NO"]),
        write_labels(tmp_path / "b.csv", second),
    ]
    found = run_json("partial", "agreement", *files)
    assert found["kappa"] == pytest.approx(cohen_kappa_score(first, second))
    assert (found["n"], len(found["disputes"]), found["classes"]["X=Y"]["second"]) == (144, 3, 5)
    assert "only in" in found["left_out"][0]
    assert "different pairs" in refusal(
        "partial", "agreement", files[0], write_labels(tmp_path / "c.csv", ["NO"], 900)
    )
    assert partial.agreement(tmp_path / "c.csv", tmp_path / "c.csv").kappa is None


def test_annotations_of_format_1_open_whole_and_give_span_agreement(tmp_path):
    stored = ROOT / "tests/stored/format-1-annotations.json"
    item = partial.read(stored).items[0]
    assert (item.label, item.second_spans) == ("X=X+Z", ((0, 14),))
    (tmp_path / "other.json").write_text(stored.read_text().replace("[[0, 14]]", "[[0, 7]]"))
    assert partial.agreement(stored, tmp_path / "other.json").classes[
        "X=X+Z"
    ].span_agreement == pytest.approx((4 / 6 + 1) / 2)
    (tmp_path / "other.json").write_text(stored.read_text().replace("[[0, 14]]", "[[0, 99]]"))
    with pytest.raises(InputError, match="pair 1 has a span outside"):
        partial.read(tmp_path / "other.json")


def test_an_unknown_label_is_named(tmp_path):
    with pytest.raises(InputError, match="row 3: the label 'X=Z'"):
        partial.read(write_labels(tmp_path / "a.csv", ["x = y", "X=Z"]))
