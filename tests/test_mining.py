import json
import math
import shutil
from collections import Counter
from itertools import combinations
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_json

from rte_weka import partial
from rte_weka.languages.known import cosine
from rte_weka.papers.bengali.mining import matches
from rte_weka.partial import Thresholds


def test_the_papers_cosine():
    assert cosine(frozenset("abcd"), frozenset("abcef")) == pytest.approx(67.082, abs=1e-3)


@given(
    st.lists(
        st.lists(st.frozensets(st.sampled_from("abcdefghijk")), min_size=1, max_size=5),
        min_size=2,
        max_size=4,
    ),
    st.integers(1, 100),
)
def test_mining_finds_exactly_the_pairs_of_a_pairwise_loop(articles, block):
    stems = [sentence for article in articles for sentence in article]
    owner = [number for number, article in enumerate(articles) for _ in article]
    lengths, counts = [len(s) + 1 for s in stems], Counter()
    with patch("rte_weka.papers.bengali.mining._HITS_PER_BLOCK", block):
        found = matches(stems, lengths, list(map(len, articles)), Thresholds(50, 50), counts)
    compared = [(i, j) for i, j in combinations(range(len(stems)), 2) if owner[i] != owner[j]]
    similar = [
        (i, j)
        for i, j in compared
        if 100 * len(stems[i] & stems[j]) / math.sqrt(len(stems[i]) * len(stems[j]) or 1) >= 50
    ]
    kept = [
        (i, j)
        for i, j in similar
        if abs(lengths[i] - lengths[j]) / ((lengths[i] + lengths[j]) / 2) <= 0.35
    ]
    assert list(zip(found.first, found.second, strict=True)) == kept
    assert (counts["compared"], counts["similar"]) == (len(compared), len(similar))


def test_mining_names_what_it_skips_and_keeps_the_rest(data, need, tmp_path):
    need("bengali-tags")
    folder = shutil.copytree(data("bengali/news"), tmp_path / "news", copy_function=shutil.copyfile)
    folder.chmod(0o755)
    (extra := folder / "pages").mkdir()
    for page in data("bengali/html").iterdir():
        shutil.copyfile(page, extra / page.name)
    (extra / "empty.txt").write_text(" \n")
    summary = run_json("partial", "mine", folder, "-o", tmp_path / "pairs.csv")
    assert (summary["topics"], summary["articles"]) == (25, 85)
    for name, reason in zip(
        summary["skipped"], ("empty", "no article in it", "only one source"), strict=True
    ):
        assert reason in name
    steps = ("dropped_by_cosine", "dropped_by_length", "negatives", "candidates")
    assert sum(map(summary.get, steps)) == summary["compared"]
    classes = run_json("partial", "stats", tmp_path / "pairs.csv")["classes"]
    assert (
        classes["NO"]["pairs"] == summary["negatives"] and 10 <= classes["NO"]["mean_cosine"] < 15
    )
    assert (
        partial.mine(data("bengali/news"), Thresholds(length=200)).summary()["dropped_by_length"]
        == 0
    )


def test_mining_english(english, tmp_path):
    (tmp_path / "a.txt").write_text("The storm closed three schools. Nobody was hurt.")
    (tmp_path / "b.json").write_text(json.dumps({"body": "Five schools were closed by storms."}))
    (pair,) = partial.mine(tmp_path).pairs
    assert (pair["sentence1"], pair["cosine"]) == ("The storm closed three schools.", 100)
