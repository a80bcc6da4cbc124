"""Section 3.5: pairing sentences across the articles of a topic."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rte_weka.annotation.corpus import NEGATIVE
from rte_weka.data.dataset import Floats, Indices
from rte_weka.data.schemes import NO
from rte_weka.languages.text import normalised, word_count
from rte_weka.papers.bengali.articles import Article, read_article, topic_files
from rte_weka.papers.bengali.content import content_stems
from rte_weka.support.errors import InputError
from rte_weka.support.progress import notices, progress

MAX_PAIRS = 2_000_000
_HITS_PER_BLOCK = 50_000


@dataclass(frozen=True)
class Thresholds:
    """Which pairs `mine` keeps."""

    candidate: float = 15
    """A pair with at least this cosine needs a person's label."""
    negative: float = 10
    """One with at least this is kept as a negative example."""
    length: float = 35
    """The most that two lengths may differ, as a percentage of their mean."""

    def __post_init__(self) -> None:
        if not (0 < self.negative <= self.candidate <= 100 and self.length >= 0):
            raise InputError(
                "The thresholds must have 0 < --negative <= --candidate <= 100, and a "
                "--length-difference of 0 or more."
            )


class Matches(NamedTuple):
    first: Indices
    second: Indices
    cosine: Floats


def _shared_stems(
    stems: Sequence[frozenset[str]], sizes: Sequence[int]
) -> Iterator[tuple[Indices, Indices, Indices]]:
    """In blocks: each sentence, each one of a later article that shares stems, and how many."""
    vocabulary: dict[str, int] = {}
    count = len(stems)
    codes = [vocabulary.setdefault(word, len(vocabulary)) for some in stems for word in some]
    owner = np.repeat(np.arange(count), list(map(len, stems)))
    # An inverted index: sorted by stem and then by sentence, so later articles are one slice.
    stem = np.array(codes, np.intp) * count
    index = np.sort(stem + owner)
    starts = np.searchsorted(index, stem + np.repeat(np.cumsum(sizes), sizes)[owner])
    reaches = np.searchsorted(index, stem + count) - starts
    index %= count
    block = np.cumsum(np.bincount(owner, reaches, count))[owner] // _HITS_PER_BLOCK
    for part in np.split(np.arange(len(stem)), np.flatnonzero(np.diff(block)) + 1):
        reach = reaches[part]
        places = np.repeat(starts[part] + reach - np.cumsum(reach), reach) + np.arange(reach.sum())
        hits = np.repeat(owner[part] * count, reach) + index[places]
        cells, shared = np.unique(hits, return_counts=True)
        yield cells // count, cells % count, shared


def matches(
    stems: Sequence[frozenset[str]],
    lengths: Sequence[int],
    sizes: Sequence[int],
    limits: Thresholds,
    counts: Counter[str],
) -> Matches:
    """Pairs of sentences from different articles, whose `sizes` say how many sentences each has."""
    totals, length, blocks = np.array(list(map(len, stems))), np.array(lengths), []
    counts["compared"] += (len(stems) ** 2 - sum(size**2 for size in sizes)) // 2
    for first, second, shared in _shared_stems(stems, sizes):
        cosines = 100 * shared / np.sqrt(totals[first] * totals[second])
        similar, ours, theirs = cosines >= limits.negative, length[first], length[second]
        kept = similar & (200 * abs(ours - theirs) <= limits.length * (ours + theirs))
        counts.update(similar=int(similar.sum()), kept=int(kept.sum()))
        if counts["kept"] > MAX_PAIRS:
            raise InputError(
                f"Over {MAX_PAIRS:,} pairs pass. Raise --negative, or mine fewer topics at once."
            )
        blocks.append((first[kept], second[kept], cosines[kept]))
    return Matches(*map(np.concatenate, zip(*blocks, strict=True)))


@dataclass(frozen=True)
class Mined:
    pairs: list[dict[str, object]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    skipped: list[str] = field(default_factory=list)

    def skip(self, reason: str) -> None:
        notices.warning("Skipped: %s", reason)
        self.skipped.append(reason)

    def summary(self) -> dict[str, int]:
        counts = self.counts
        return {name: counts[name] for name in ("topics", "articles", "sentences", "compared")} | {
            "dropped_by_cosine": counts["compared"] - counts["similar"],
            "dropped_by_length": counts["similar"] - counts["kept"],
            "negatives": counts["kept"] - counts["candidates"],
            "candidates": counts["candidates"],
        }


def _mine_topic(
    topic: str, articles: Sequence[Article], limits: Thresholds, tagging: bool, mined: Mined
) -> None:
    # A headline is often repeated in the body.
    distinct = [
        list({normalised(s): s for s in article.sentences}.values()) for article in articles
    ]
    texts = [sentence for some in distinct for sentence in some]
    sources = [article.name for article, some in zip(articles, distinct, strict=True) for _ in some]
    mined.counts.update(topics=1, articles=len(articles), sentences=len(texts))
    stems, lengths = content_stems(texts, tagging), list(map(word_count, texts))
    found = matches(stems, lengths, list(map(len, distinct)), limits, mined.counts)
    candidates = found.cosine >= limits.candidate
    mined.counts["candidates"] += int(candidates.sum())
    numbers = [str(number) for number in range(1, len(texts) + 1)]
    columns = (found.first, found.second, found.cosine.round(3), candidates)
    mined.pairs.extend(
        {
            "id": f"{topic}:{numbers[first]}-{numbers[second]}",
            "sentence1": texts[first],
            "sentence2": texts[second],
            "label": None if is_candidate else NO,
            "kind": "candidate" if is_candidate else NEGATIVE,
            "cosine": cosine,
            "topic": topic,
            "source1": sources[first],
            "source2": sources[second],
        }
        for first, second, cosine, is_candidate in zip(*(c.tolist() for c in columns), strict=True)
    )


def mine_folder(folder: Path, limits: Thresholds, tagging: bool) -> Mined:
    mined, topics = Mined(), topic_files(folder)
    if not topics:
        raise InputError(f"{folder} is empty. Give it a subfolder of articles for each topic.")
    with progress("Mining", len(topics), "topic") as advance:
        for topic, paths in topics.items():
            articles = []
            for path in paths:
                try:
                    articles.append(read_article(path))
                except InputError as error:
                    mined.skip(str(error))
            if len(articles) < 2:
                count = "only one source" if articles else "no articles"
                mined.skip(f"The topic {folder / topic} has {count}. Add articles to pair.")
            else:
                _mine_topic(
                    folder.resolve().name if topic == "." else topic,
                    articles,
                    limits,
                    tagging,
                    mined,
                )
            advance(1)
    return mined
