import json

import pytest
from support import succeed

from rte_weka.evaluation.results import Published
from rte_weka.features.shipped import OTHER_READINGS
from rte_weka.papers.english.possibility import counts_giving, fits_one_confusion_matrix


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """Run once, with an empty cache and no mirror to download from."""
    folder = tmp_path_factory.mktemp("audit")
    isolated = {
        "RTE_WEKA_CACHE": folder,
        "RTE_WEKA_DATA": None,
        "RTE_WEKA_MIRROR": "none",
        "RTE_WEKA_MAVEN_MIRROR": "none",
    }
    done = succeed("audit", "--format", "json", "--html", folder / "audit.html", **isolated)
    return json.loads(done.stdout), folder / "audit.html"


def test_counts_behind_a_figure():
    assert counts_giving("67.02", 567) == [380]
    assert counts_giving("57.62", 800) == counts_giving("57.63", 800) == [461]
    assert counts_giving("60.41", 800) == []
    assert fits_one_confusion_matrix(Published("70", "75", "60"), 100, 50)
    assert fits_one_confusion_matrix(Published("70", "75", "60"), 100, None)
    assert not fits_one_confusion_matrix(Published("70", "60", "75"), 100, 50)


def test_verdicts(audited):
    audit, _ = audited
    assert len(audit["verdicts"]) == len(audit["protocols"]) == 35
    table_2 = [v for v in audit["verdicts"] if v["table"] == 2 and v["dataset"] != "rte1"]
    assert all(not v["possible"] and v["fits"]["development"].endswith("/800") for v in table_2)
    assert all(v["possible"] for v in audit["verdicts"] if v["table"] == 3)
    assert audit["pooling"][0]["paper_table_5"] == pytest.approx(68.0, abs=0.05)


def test_evidence(audited):
    audit, _ = audited
    first = audit["protocols"][0]
    assert len(first["splits"]) == 100 and first["splits"][0] == first["ours"]
    readings = {reading["name"]: reading for reading in audit["readings"]}
    assert set(readings) == {"chosen", "default-gamma", *OTHER_READINGS}
    assert readings["default-gamma"]["accuracies"]["table-3/rte1/smo"] == 50
    assert readings["lemmas"]["pairs_changed"] > 0 == readings["chosen"]["pairs_changed"]
    assert (
        max(audit["features"], key=lambda worth: worth["alone"]["nb"])["feature"] == "word_overlap"
    )
    assert {point["percent"] for point in audit["learning_curve"]} >= {5, 100}


def test_the_audit_page_draws_its_charts_and_trees(audited, page):
    page.goto(audited[1].as_uri())
    assert page.locator("svg").count() == 7
    assert page.get_by_label("Table 2: the 67% split, by seed").locator("circle").count() == 900
    for tree in page.locator(".tree svg").all():
        assert "word_overlap" in tree.text_content() and tree.bounding_box()["height"] > 50


def test_the_explain_page_marks_evidence_and_keeps_text_as_text(english, page, tmp_path):
    text = "The dog did not bark at <script>alert(1)</script> 100% & x_y. It slept."
    succeed(
        "explain", text, "The dog barked.", "--verbs", "wordnet", "--html", tmp_path / "pair.html"
    )
    page.goto((tmp_path / "pair.html").as_uri())
    assert page.locator("#text").text_content() == text
    assert page.locator("script").count() == 0 and page.locator("svg").count() == 3
    page.get_by_label("negation").check()
    marked = page.evaluate(
        "[...document.querySelectorAll('.word')]"
        ".filter(word => getComputedStyle(word.firstChild).fill !== 'none')"
        ".map(word => word.children[1].textContent)"
    )
    assert marked == ["bark", "barked"]
