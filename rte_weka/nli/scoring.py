"""Class probabilities from an entailment model, in length-sorted batches and through the cache."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rte_weka.data.dataset import Floats
from rte_weka.nli.deberta import skip_unused_positions
from rte_weka.nli.models import NeuralModel
from rte_weka.support.cache import Cache
from rte_weka.support.errors import InputError, ResourceError, TextError
from rte_weka.support.progress import progress

_BATCH_TOKENS = {"cpu": 1024, "cuda": 16384, "mps": 4096}
_PAIRS_SORTED_TOGETHER = 5000
_scoring = threading.Lock()


class Probabilities(NamedTuple):
    entailment: float
    neutral: float
    contradiction: float


def class_columns(id2label: dict[int, str], model: str) -> list[int]:
    """For each of the model's outputs, its place in Probabilities, from its configuration."""

    def place(label: str) -> int:
        label = label.casefold()
        return 0 if label.startswith("entail") else 2 if label.startswith("contra") else 1

    columns = [place(id2label[index]) for index in sorted(id2label)]
    if columns.count(0) != 1 or len(columns) < 2:
        raise InputError(
            f"The model {model} calls its classes {', '.join(id2label.values())}, so none is "
            "known to be entailment. Name them in id2label, in its config.json."
        )
    return columns


def _device_and_type() -> tuple[Any, Any]:
    import torch

    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported(
            False
        ) else torch.float32
    if torch.backends.mps.is_available():
        return torch.device("mps"), torch.float32
    # Emulated bfloat16 is slower than float32.
    native = torch.cpu.get_capabilities()
    fast = any(native.get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    return torch.device("cpu"), torch.bfloat16 if fast else torch.float32


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    from transformers.utils import logging

    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


class _Scorer:
    def __init__(self, folder: Path, name: str) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        self._device, dtype = _device_and_type()
        safely = {"trust_remote_code": False, "local_files_only": True}
        try:
            with _quiet_transformers():
                self._tokenizer = AutoTokenizer.from_pretrained(folder, **safely)
                model, loaded = AutoModelForSequenceClassification.from_pretrained(
                    folder, dtype=dtype, use_safetensors=True, output_loading_info=True, **safely
                )
        except Exception as error:  # transformers, tokenizers and safetensors each have their own
            reason = str(error).strip().splitlines()[0][:200]
            raise ResourceError(
                f"The model {name} cannot be loaded: {reason} Get it again."
            ) from error
        if loaded["missing_keys"] or len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise ResourceError(
                f"The model {name} lacks weights or a vocabulary, and would answer at random. "
                "Name a whole model that was trained for entailment."
            )
        skip_unused_positions(model)
        self._model = model.to(self._device).eval()
        self._classes = np.eye(3)[class_columns(model.config.id2label, name)]
        # RoBERTa declares two positions that it keeps for itself.
        positions = getattr(model.config, "max_position_embeddings", 512)
        self._window = min(self._tokenizer.model_max_length, positions - positions % 8)

    def _encode(self, pairs: Sequence[Sequence[str]]) -> Any:
        """Each pair as one window, or as overlapping windows that cover a long text."""
        texts, hypotheses = map(list, zip(*pairs, strict=True))
        plain = {"split_special_tokens": True, "verbose": False}
        limit = self._window // 2
        for hypothesis, ids in zip(
            hypotheses, self._tokenizer(hypotheses, **plain).input_ids, strict=True
        ):
            if len(ids) > limit:
                raise TextError(
                    f"there are {len(ids)} tokens, over the model's limit of {limit} for a "
                    "hypothesis. Split it into its claims.",
                    hypothesis,
                )
        return self._tokenizer(
            texts,
            hypotheses,
            truncation="only_first",
            max_length=self._window,
            stride=self._window // 4,
            return_overflowing_tokens=True,
            **plain,
        )

    def _run(self, encoded: Any, windows: list[int]) -> Floats:
        import torch

        names = [name for name in self._tokenizer.model_input_names if name in encoded]
        with _quiet_transformers():
            batch = self._tokenizer.pad(
                {name: [encoded[name][window] for window in windows] for name in names},
                return_tensors="pt",
            )
        with torch.inference_mode():
            logits = self._model(**batch.to(self._device)).logits
        probabilities: Floats = logits.float().softmax(-1).cpu().numpy() @ self._classes
        return probabilities

    def score(self, pairs: Sequence[Sequence[str]]) -> Iterator[tuple[int, Probabilities]]:
        encoded = self._encode(pairs)
        owners = encoded["overflow_to_sample_mapping"]
        lengths = list(map(len, encoded.input_ids))
        waiting = sorted(range(len(lengths)), key=lengths.__getitem__)
        expected = np.bincount(owners)
        judged: dict[int, list[Floats]] = {}
        while waiting:
            size = max(_BATCH_TOKENS[self._device.type] // lengths[waiting[-1]], 1)
            waiting, batch = waiting[:-size], waiting[-size:]
            for window, row in zip(batch, self._run(encoded, batch), strict=True):
                owner = owners[window]
                judged.setdefault(owner, []).append(row)
                if len(judged[owner]) == expected[owner]:
                    yield owner, _combined(np.array(judged.pop(owner)))


def _combined(windows: Floats) -> Probabilities:
    """The window that entails most, if any does. Otherwise the least neutral one."""
    entailing = windows[:, 0].argmax()
    decisive = entailing if windows[entailing, 0] > 0.5 else windows[:, 1].argmin()
    return Probabilities(*windows[decisive].tolist())


@cache
def _scorer(model: NeuralModel, identity: str) -> _Scorer:
    return _Scorer(model.folder(), model.name)


def probabilities(
    model: NeuralModel, texts: Sequence[str], hypotheses: Sequence[str]
) -> list[Probabilities]:
    identity = model.identity
    keys = [f"{len(t)}:{t}{h}" for t, h in zip(texts, hypotheses, strict=True)]
    pairs = dict(zip(keys, zip(texts, hypotheses, strict=True), strict=True))

    def compute(missing: list[str]) -> Iterator[tuple[str, Probabilities]]:
        scorer = _scorer(model, identity)
        with progress("Scoring", len(missing), "pair") as advance:
            for start in range(0, len(missing), _PAIRS_SORTED_TOGETHER):
                part = missing[start : start + _PAIRS_SORTED_TOGETHER]
                for index, result in scorer.score([pairs[key] for key in part]):
                    yield part[index], result
                    advance(1)

    with _scoring:
        found = Cache(f"neural-1/{identity}", Probabilities).get(keys, compute)
    return [found[key] for key in keys]
