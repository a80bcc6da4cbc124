"""The Python side of scripts/benchmark: our calls, and the scripts that they stand beside.

Each function sets up, and returns the work to be timed.
"""

import csv
import json
import math
import os
import random
import sys
import time
import zlib
from collections import Counter
from itertools import accumulate, cycle, islice, pairwise
from pathlib import Path

import rte_weka
from rte_weka.support.names import CHALLENGES, CORPORA

DATA = Path(os.environ["RTE_WEKA_DATA"])


def sample_rows():
    """News, science and captions. No English feature was chosen on these."""
    files = (
        "msr_paraphrase_train.txt",
        "scitail_1.0_dev.tsv",
        "snli-train-first-1000.jsonl",
        "SICK_train.txt",
    )
    sets = [
        rte_weka.read_pairs(DATA / "formats" / name, rte_weka.Layout(true_label="1"))
        for name in files
    ]
    rows = [
        row
        for p in sets
        for row in zip(p.texts, p.hypotheses, p.labels, strict=True)
        if row[2] is not None
    ]
    random.Random(1).shuffle(rows)
    # The parser's command reads running text, so each line must end a sentence of its own.
    return [(f"{t.rstrip('.')} .", f"{h.rstrip('.')} .", label) for t, h, label in rows]


def write_samples(*sizes):
    rows = sample_rows()
    for size in map(int, sizes):
        lines = ["text\thypothesis\tlabel", *("\t".join(map(str, row)) for row in rows[:size])]
        Path(f"{size}.tsv").write_text("\n".join(lines) + "\n", "utf-8")
        Path(f"{size}.txt").write_text("".join(f"{t}\n{h}\n" for t, h, _ in rows[:size]), "utf-8")


def write_distinct_pairs(size):
    rows = islice(cycle(sample_rows()), int(size))
    lines = (
        f"In case {n}, {t}\tOn day {n}, {h}\t{label}\n" for n, (t, h, label) in enumerate(rows)
    )
    Path("distinct.tsv").write_text("text\thypothesis\tlabel\n" + "".join(lines), "utf-8")


def texts_of(source):
    pairs = rte_weka.read_pairs(source)
    return [text for pair in zip(pairs.texts, pairs.hypotheses, strict=True) for text in pair]


def api(name, *arguments):
    function = getattr(rte_weka, name)
    return lambda: function(*arguments) and None


def paper_tables():
    return api("paper_tables")


def audit():
    return api("audit")


def evaluate(source):
    return api("evaluate", source)


def train(source):
    return api("train", source)


def explain(text, hypothesis):
    return api("explain", text, hypothesis)


def read(source):
    import pandas  # noqa: F401  (so that both sides start with Arrow loaded)

    return api("read_pairs", source)


def export(source, parser):
    return api("export", source, "out.arff", rte_weka.Recipe(parser=parser))


def predict(source, model=None):
    function, load = rte_weka.predict, rte_weka.load_model
    return lambda: function(source, model and load(model)) and None


def compare():
    function = rte_weka.compare
    return lambda: [function(f"{name}-dev", f"{name}-test") for name in CHALLENGES] and None


def rte_features(features="paper"):
    function, recipe = rte_weka.feature_table, rte_weka.Recipe(features)
    return lambda: [function(corpus, recipe) for corpus in CORPORA] and None


def nltk_classifier():
    from types import SimpleNamespace

    from nltk.classify import MaxentClassifier, accuracy
    from nltk.classify.rte_classify import rte_featurize

    def featurized(corpus):
        p = rte_weka.read_pairs(corpus)
        rows = zip(p.texts, p.hypotheses, p.labels, strict=True)
        return rte_featurize([SimpleNamespace(text=t, hyp=h, value=label) for t, h, label in rows])

    return lambda: [
        accuracy(
            MaxentClassifier.train(featurized(f"{name}-dev"), "GIS", trace=0),
            featurized(f"{name}-test"),
        )
        for name in CHALLENGES
    ]


def scikit_learn_script():
    def work():
        import numpy as np
        from sklearn import dummy, ensemble, linear_model, naive_bayes, svm, tree

        import arff
        from rte_weka.features.shipped import FOLDER

        kinds = [
            naive_bayes.GaussianNB,
            svm.SVC,
            tree.DecisionTreeClassifier,
            linear_model.LogisticRegression,
        ]
        kinds += [
            ensemble.RandomForestClassifier,
            ensemble.GradientBoostingClassifier,
            dummy.DummyClassifier,
        ]
        for name in CHALLENGES:
            dev, test = (
                np.array(
                    arff.loads((FOLDER / f"{name}-{part}.arff").read_text(), encode_nominal=True)[
                        "data"
                    ]
                )
                for part in ("dev", "test")
            )
            for kind in kinds:
                kind().fit(dev[:, :-1], dev[:, -1]).score(test[:, :-1], test[:, -1])

    return work


def load_wordnet():
    os.environ["NLTK_DATA"] = str(DATA / "nltk_data")
    from nltk.corpus import wordnet

    wordnet.synsets("dog")


def same_parses(source, printed):
    """Compares which word governs which, and by what relation. No parse holds punctuation."""
    import re

    from rte_weka.syntax.parsing import make_parser, parse_texts

    link = re.compile(r"^(?!punct)(\w+)\(.*-(\d+), .*-(\d+)\)$", re.MULTILINE)
    blocks = Path(printed).read_text("utf-8").split("\n\n")
    theirs = Counter(tuple(link.findall(block)) for block in blocks)
    texts = texts_of(source)
    parses = parse_texts(make_parser("stanford"), texts)
    ours = Counter(
        tuple(
            (d.relation, str(max(d.governor - start + 1, 0)), str(d.dependent - start + 1))
            for d in parse.basic
            if start <= d.dependent < end
        )
        for parse in map(parses.get, texts)
        for start, end in pairwise([*parse.sentence_starts, math.inf])
    )
    return lambda: f"{(ours & theirs).total():,} of {ours.total():,} parses identical"


def parse_rate(source, name, count):
    from rte_weka.syntax.parsing import make_parser

    parser, texts = make_parser(name), list(dict.fromkeys(texts_of(source)))
    list(parser.parse(texts[-50:]))

    def seconds_per_thousand():
        started = time.perf_counter()
        sentences = sum(len(parse.sentence_starts) for parse in parser.parse(texts[: int(count)]))
        return 1000 * (time.perf_counter() - started) / sentences

    return seconds_per_thousand


def trained_with_many_rows():
    import numpy as np

    model = rte_weka.train("rte1-dev", "j48", rte_weka.Recipe())
    return model, model.table.take(np.arange(100_000) % len(model.data))


def classify_rows():
    model, table = trained_with_many_rows()
    classifier = model.classifier
    return lambda: len(classifier.labels(table))


def wrapper_loop():
    model, table = trained_with_many_rows()
    from weka.core.dataset import Instance

    classifier = model.classifier.trained.classifier

    def work():
        for row in table.values:
            instance = Instance.create_instance(row)
            instance.dataset = classifier.header
            classifier.distribution_for_instance(instance)

    return work


def write_large_files():
    import pandas as pd

    rows = sample_rows()
    numbered = [
        (n, f"{t} {n}", f"{h} {n}", "entailment" if label else "neutral")
        for n in range(500_000)
        for t, h, label in [rows[n % len(rows)]]
    ]
    frame = pd.DataFrame(numbered, columns=["id", "premise", "hypothesis", "label"])
    frame.to_csv("large.csv", index=False)
    frame.to_csv("large.tsv", index=False, sep="\t")
    frame.to_json("large.jsonl", orient="records", lines=True)
    frame.to_parquet("large.parquet")


def pandas_read(source):
    import pandas as pd

    readers = {".csv": pd.read_csv, ".tsv": pd.read_table, ".parquet": pd.read_parquet}
    reader = readers.get(Path(source).suffix, lambda path: pd.read_json(path, lines=True))
    return lambda: len(reader(source))


def neural_scores(count):
    from rte_weka.nli.models import ENGLISH_MODEL, NeuralModel
    from rte_weka.nli.scoring import probabilities

    model, texts = NeuralModel(ENGLISH_MODEL), texts_of("800.tsv")[: 2 * int(count)]
    probabilities(model, ["It rained."], ["It is wet."])
    return lambda: [
        p._fields[p.index(max(p))] for p in probabilities(model, texts[::2], texts[1::2])
    ]


def transformers_pipeline(count, dtype):
    from transformers import pipeline

    from rte_weka.nli.models import ENGLISH_MODEL, NeuralModel

    classify, texts = (
        pipeline("text-classification", str(NeuralModel(ENGLISH_MODEL).folder()), dtype=dtype),
        texts_of("800.tsv"),
    )
    pairs = [{"text": texts[2 * n], "text_pair": texts[2 * n + 1]} for n in range(int(count))]
    classify(pairs[-1])
    return lambda: [result["label"] for result in classify(pairs)]


def stanza_parser(model):
    from rte_weka.syntax.stanza_parser import StanzaParser

    parser = StanzaParser(model)
    parser.pipeline()("It rained.")
    return parser, list(dict.fromkeys(texts_of("800.tsv")))


def stanza_batched(model):
    parser, texts = stanza_parser(model)
    return lambda: len(list(parser.parse(texts)))


def stanza_one_by_one(model):
    parser, texts = stanza_parser(model)
    pipeline = parser.pipeline()
    return lambda: len(list(map(pipeline, texts)))


def write_large_topic():
    """5,000 distinct Bengali sentences and headlines, as ten articles."""
    from rte_weka.languages.text import sentences
    from rte_weka.papers.bengali.articles import read_article

    found = [
        s
        for path in sorted((DATA / "bengali/news").glob("*/*.json"))
        for s in read_article(path).sentences
    ]
    with (DATA / "bengali/bnpc/BnPC_train.csv").open(encoding="utf-8") as file:
        found += [
            s for row in list(csv.reader(file))[1:] for cell in row[:2] for s in sentences(cell)
        ]
    distinct = list(dict.fromkeys(found))[:5000]
    Path("topics/large").mkdir(parents=True, exist_ok=True)
    for number in range(10):
        Path(f"topics/large/{number}.txt").write_text("\n".join(distinct[number::10]), "utf-8")


def prepared_topic():
    from rte_weka.languages.text import word_count
    from rte_weka.papers.bengali.articles import read_article
    from rte_weka.papers.bengali.content import content_stems

    articles = [read_article(path).sentences for path in sorted(Path("topics/large").iterdir())]
    texts = [text for article in articles for text in article]
    return (
        content_stems(texts, True),
        list(map(word_count, texts)),
        list(map(len, articles)),
    )


def pairing():
    from rte_weka.papers.bengali.pairing import Thresholds, matches

    topic = prepared_topic()

    def work():
        found = matches(*topic, Thresholds(), Counter())
        return list(zip(found.first.tolist(), found.second.tolist(), strict=True))

    return work


def loop(stems, lengths, sizes):
    kept = []
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        for i in range(end - size, end):
            for j in range(end, len(stems)):
                a, b = stems[i], stems[j]
                cosine = 100 * len(a & b) / math.sqrt(len(a) * len(b)) if a and b else 0
                if cosine >= 10 and 200 * abs(lengths[i] - lengths[j]) <= 35 * (
                    lengths[i] + lengths[j]
                ):
                    kept.append((i, j))
    return kept


def pairwise_loop():
    topic = prepared_topic()
    return lambda: loop(*topic)


def pairwise_script():
    return lambda: len(loop(*prepared_topic()))


def mine():
    from rte_weka import partial

    return lambda: len(partial.mine("topics").pairs)


def partial_classify(source):
    from rte_weka import partial

    return lambda: len(partial.classify(source).predictions)


def partial_evaluate(source):
    from rte_weka import partial

    return lambda: partial.evaluate(source).score.accuracy


def partial_call(name, *arguments):
    from rte_weka import partial

    return lambda: getattr(partial, name)(*arguments) and None


def difflib_spans(source):
    from difflib import SequenceMatcher

    texts = texts_of(source)
    pairs = zip(texts[::2], texts[1::2], strict=True)
    return lambda: len([SequenceMatcher(None, a, b).get_matching_blocks() for a, b in pairs])


def character_svm(source):
    def work():
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.svm import SVC

        pairs, cut = rte_weka.read_pairs(source), int(0.65 * int(Path(source).stem))
        grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(
            [*pairs.texts, *pairs.hypotheses]
        )
        shared = grams.transform(pairs.texts).multiply(grams.transform(pairs.hypotheses)).tocsr()
        return SVC().fit(shared[:cut], pairs.labels[:cut]).score(shared[cut:], pairs.labels[cut:])

    return work


if __name__ == "__main__":
    work = globals()[sys.argv[1]](*sys.argv[2:])
    started = time.perf_counter()
    result = work() if work else None
    seconds = time.perf_counter() - started
    # A large result would swell the benchmark's process, and each child inherits its peak memory.
    if isinstance(result, list) and len(result) > 10_000:
        result = zlib.crc32(json.dumps(result).encode())
    print(json.dumps([seconds, result]))
