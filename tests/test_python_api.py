import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import check_estimator
from support import ARFF, PAIRS, ROOT, run_python, write_pairs

import rte_weka
from rte_weka.data.arff import read_arff

X, Y = [pair[:2] for pair in PAIRS], [pair[2] for pair in PAIRS]


def test_every_public_name_loads_without_starting_java_or_touching_logging():
    run_python(
        "import logging, jpype, rte_weka, rte_weka.partial\n"
        "assert all(getattr(rte_weka, name) for name in rte_weka.__all__)\n"
        "assert not jpype.isJVMStarted()\n"
        "rte_weka.evaluate('rte1-dev')\n"
        "assert not logging.root.handlers and logging.root.level == logging.WARNING"
    )


@pytest.mark.parametrize(
    "start",
    ["import jpype; jpype.startJVM()", "import weka.core.jvm as jvm; jvm.start()", "pass"],
)
def test_works_beside_a_users_jvm_and_from_threads(english, start, tmp_path):
    code = (
        f"{start}\n"
        "import rte_weka\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "def work(_):\n"
        "    (result,) = rte_weka.evaluate('rte1-dev', 'rte1-test', 'nb')\n"
        f"    pair = rte_weka.predict([('A man with {len(start)} dogs sang.', 'A man sang.')])\n"
        "    return result.score.correct, result.cell.weka_args[0], "
        "pair.predictions[0].entailment\n"
        "print(set(ThreadPoolExecutor(3).map(work, range(3))))"
    )
    (expected,) = rte_weka.evaluate("rte1-dev", "rte1-test", "nb")
    printed = run_python(code, WEKA_HOME=tmp_path).stdout
    assert printed == f"{{({expected.score.correct}, 'weka.classifiers.bayes.NaiveBayes', True)}}\n"


def test_threads_can_share_one_smo_model():
    model, test = rte_weka.train(ARFF / "rte1-dev.arff", "smo"), read_arff(ARFF / "rte1-test.arff")
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: rte_weka.predict(test, model).predictions, range(8)))
    assert all(run == runs[0] for run in runs)


def test_estimators_work_in_a_pipeline_in_parallel(english):
    pipeline = Pipeline(
        [
            ("features", rte_weka.PairFeatures(verbs="wordnet")),
            ("weka", rte_weka.WekaClassifier("nb")),
        ]
    )
    frame = pd.DataFrame(X)
    scores = cross_val_score(clone(pipeline), frame, Y, cv=2, n_jobs=2, error_score="raise")
    assert (scores == cross_val_score(pipeline, X, Y, cv=2)).all() and scores.mean() > 0.7
    fitted = pipeline.fit(np.array(X), Y)
    assert (pickle.loads(pickle.dumps(fitted)).predict_proba(X) == fitted.predict_proba(X)).all()
    assert fitted[0].get_feature_names_out()[0] == "word_overlap"


@pytest.mark.parametrize("name", ["nb", "smo", "j48"])
def test_the_classifier_counts_what_eval_counts(name):
    train, test = (read_arff(ARFF / f"rte3-{part}.arff") for part in ("dev", "test"))
    classifier = rte_weka.WekaClassifier(name).fit(train.values[:, :-1], train.labels == 0)
    (result,) = rte_weka.evaluate(train, test, name)
    assert (classifier.predict(test.values[:, :-1]) == (result.predictions.predicted == 0)).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_classifier_passes_scikit_learns_own_checks():
    results = check_estimator(rte_weka.WekaClassifier("logistic"), on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_the_docs_examples_run(verbocean, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pairs(tmp_path / "pairs.tsv")
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    examples = [
        re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL) for page in pages
    ]
    assert sum(map(len, examples)) >= 4
    for blocks in examples:
        exec("\n".join(blocks), {})
