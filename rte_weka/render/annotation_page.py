"""Section 3.6: the page on which a person labels pairs and marks their shared spans."""

import hashlib

import msgspec

from rte_weka.annotation.corpus import FORMAT, FORMAT_VERSION, NEGATIVE, Corpus
from rte_weka.render.pages import page
from rte_weka.support.errors import InputError

MAX_PAIRS = 20_000  # a browser keeps about 5 MB for a page


def annotation_page(corpus: Corpus, with_negatives: bool = False) -> str:
    """Pairs that `mine` labelled NO are hidden unless asked for, and are saved either way."""
    shown = [i for i, item in enumerate(corpus.items) if with_negatives or item.kind != NEGATIVE]
    if not shown:
        raise InputError(f"{corpus.name} has only pairs that `mine` labelled NO. Add --negatives.")
    if len(shown) > MAX_PAIRS:
        raise InputError(
            f"{corpus.name} has over {MAX_PAIRS:,} pairs to annotate. Split it by topic."
        )
    content = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "key": hashlib.sha256(msgspec.json.encode(corpus.items)).hexdigest()[:16],
        "classes": corpus.pairs.scheme.classes,
        "shown": shown,
        "pairs": msgspec.to_builtins(corpus.items),
    }
    return page("annotate.html", content=content, classes=corpus.pairs.scheme.classes)
