import json
import shutil

import numpy as np
import pytest
from support import PAIRS, run_json, succeed

import rte_weka.partial
from rte_weka import InputError, Recipe, ResourceError
from rte_weka.features import shipped
from rte_weka.nli import scoring
from rte_weka.nli.models import ENGLISH_MODEL, NeuralModel
from rte_weka.support.names import CORPORA

EXTENDED = Recipe("extended")


@pytest.mark.parametrize("features", ["extended", "neural"])
def test_their_tables_need_no_download(offline, features):
    shown = succeed("eval", "--features", features, "--check", **offline).stdout
    assert f"our {features} features, not the paper's" in shown


@pytest.fixture(scope="module")
def model(need):
    pytest.importorskip("transformers")
    need("neural")
    return NeuralModel(ENGLISH_MODEL)


@pytest.mark.parametrize("corpus", CORPORA)
def test_a_sample_of_each_neural_file_follows_from_raw_text(corpora, model, corpus):
    rows, recipe = np.arange(7, 567, 64), Recipe("neural")
    computed = rte_weka.feature_table(rte_weka.read_pairs(corpus).take(rows), recipe).values
    stored = shipped.shipped_dataset(corpus, recipe).values[rows]
    np.testing.assert_array_equal(computed[:, :-5], stored[:, :-5])
    # The processor decides the number type, and so the last digits.
    np.testing.assert_allclose(computed[:, -5:-2], stored[:, -5:-2], atol=0.08)
    np.testing.assert_allclose(computed[:, -2], stored[:, -2], atol=0.5)


def test_a_long_text_is_judged_whole(model):
    filler = [f"In {1900 + n}, {PAIRS[n % 3][0].lower()}" for n in range(50)]
    text = " ".join([*filler, "Anna bought a red bicycle."])
    found = scoring.probabilities(
        model, [text, text], ["Anna bought a bicycle.", "Tom sold a boat."]
    )
    assert found[0].entailment > 0.5 > found[1].entailment
    with pytest.raises(InputError, match="limit of 256"):
        scoring.probabilities(model, ["Short."], [text])


def test_predict_records_the_models_revision(english, model):
    verdicts = rte_weka.predict([pair[:2] for pair in PAIRS], recipe=Recipe("neural"))
    assert [p.entailment for p in verdicts.predictions] == [pair[2] for pair in PAIRS]
    assert ENGLISH_MODEL in verdicts.signature


@pytest.fixture
def small_model(model, tmp_path):
    """The real architecture and tokenizer, with two narrow layers and random weights."""
    import torch
    from transformers import AutoConfig, AutoModelForSequenceClassification

    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "pooler_hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
    }
    config = AutoConfig.from_pretrained(model.folder(), initializer_range=0.3, **sizes)
    AutoModelForSequenceClassification.from_config(config, dtype=torch.float32).save_pretrained(
        tmp_path
    )
    for file in model.folder().glob("tokenizer*"):
        shutil.copyfile(file, tmp_path / file.name)
    return tmp_path


def reconfigure(folder, **changes):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | changes))


def test_batched_scores_are_the_pipelines_in_the_models_own_label_order(small_model, monkeypatch):
    import torch
    from transformers import pipeline

    monkeypatch.setattr(scoring, "_device_and_type", lambda: (torch.device("cpu"), torch.float32))
    labels = ["CONTRADICTION", "ENTAILMENT", "NEUTRAL"]
    reconfigure(
        small_model, id2label=dict(enumerate(labels)), label2id={n: i for i, n in enumerate(labels)}
    )
    texts, hypotheses = (
        [pair[0] for pair in PAIRS] + ["word " * 300],
        [pair[1] for pair in PAIRS] + ["A word."],
    )
    ours = scoring.probabilities(NeuralModel(str(small_model)), texts, hypotheses)
    classify = pipeline("text-classification", str(small_model), top_k=None)
    for found, text, hypothesis in zip(ours, texts, hypotheses, strict=True):
        theirs = {
            r["label"].lower(): r["score"]
            for r in classify({"text": text, "text_pair": hypothesis})
        }
        assert found._asdict() == pytest.approx(theirs, abs=1e-4)


def test_unusable_models_are_refused_and_their_code_is_never_run(small_model):
    def score():
        return scoring.probabilities(NeuralModel(str(small_model)), ["A b."], ["C d."])

    reconfigure(small_model, id2label={0: "LABEL_0", 1: "LABEL_1", 2: "LABEL_2"})
    with pytest.raises(InputError, match="id2label"):
        score()
    (small_model / "custom.py").write_text(f"open({str(small_model / 'ran')!r}, 'w')")
    reconfigure(small_model, model_type="custom", auto_map={"AutoConfig": "custom.Config"})
    with pytest.raises(ResourceError, match="cannot be loaded"):
        score()
    assert not (small_model / "ran").exists()
    (small_model / "model.safetensors").rename(small_model / "pytorch_model.bin")
    with pytest.raises(ResourceError, match="safetensors"):
        score()


def test_partial_neural_runs_both_ways_in_both_languages(english, model, need):
    need("neural-bengali")
    approach = rte_weka.partial.Approach("neural")
    longer, shorter = PAIRS[0][:2]
    found = rte_weka.partial.classify(
        [(longer, shorter), (shorter, longer), (longer, "It snowed.")], None, approach
    )
    assert [judged.label for judged in found.predictions] == ["X+Z=X+Y", "X=X+Z", "NO"]
    bengali = run_json(
        "partial",
        "classify",
        "--method",
        "neural",
        "--first",
        "সে স্কুলে যায়।",
        "--second",
        "সে স্কুলে যায় না।",
    )
    assert bengali["predictions"][0]["label"] == "NO" and "mDeBERTa" in bengali["signature"]
