"""One model's class probabilities, in batches of equal length and through the cache."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from rte_weka.nli import backends
from rte_weka.nli.backends import Backend, Rows
from rte_weka.nli.models import EIGHT_BITS, Model, loading, read_settings
from rte_weka.nli.windows import Window, Windows
from rte_weka.support.cache import Cache
from rte_weka.support.errors import InputError
from rte_weka.support.progress import progress
from rte_weka.support.threads import as_finished

Pair: TypeAlias = tuple[str, str]

_TOKENS_SORTED_TOGETHER = 300_000
# Beside a job of this size, loading a model again costs little.
_CHARACTERS_IN_A_LONG_JOB = 5000
_scoring = threading.Lock()
_running: "WeakKeyDictionary[Scorer, Backend]" = WeakKeyDictionary()


class Probabilities(NamedTuple):
    entailment: float
    neutral: float
    contradiction: float


class _Job(NamedTuple):
    key: str
    place: int
    """Among its pair's windows, of which there are `siblings`."""
    siblings: int
    window: Window


def class_columns(id2label: dict[str, str], model: str) -> list[int]:
    """For each of the model's outputs, its place in Probabilities, from its configuration."""

    def place(label: str) -> int:
        label = label.casefold()
        return 0 if label.startswith("entail") else 2 if label.startswith("contra") else 1

    columns = [place(id2label[index]) for index in sorted(id2label, key=int)]
    if columns.count(0) != 1 or len(columns) < 2:
        raise InputError(
            f"The model {model} calls its classes {', '.join(id2label.values()) or 'nothing'}, so "
            "none is known to be entailment. Name them in id2label, in its config.json."
        )
    return columns


def arithmetic(model: Model, device: str) -> str:
    on_onnx = device == "cpu" and model.is_convertible
    return EIGHT_BITS if on_onnx else backends.torch_arithmetic(device)


def decisive(windows: Sequence[Probabilities]) -> int:
    """The window that entails most, if any does. Otherwise the least neutral one."""
    entailment, neutral, _ = np.array(windows).T
    return int(entailment.argmax() if entailment.max() > 0.5 else neutral.argmin())


def _key(pair: Pair) -> str:
    return f"{len(pair[0])}:{pair[0]}{pair[1]}"


def _pair(key: str) -> Pair:
    length, _, both = key.partition(":")
    return both[: int(length)], both[int(length) :]


class Scorer:
    """Loads each part on first need, so that cached answers cost no download and no model."""

    def __init__(self, model: Model, device: str, identity: str) -> None:
        self._model, self._device = model, device
        self._arithmetic = arithmetic(model, device)
        self._scores = Cache(f"nli/{identity}/{self._arithmetic}", Probabilities)
        self._vectors = Cache(f"nli-pooled/{identity}/{self._arithmetic}", bytes)

    def _folder(self) -> Path:
        if self._arithmetic == EIGHT_BITS:
            return self._model.obtain()
        backends.require_torch(self._device)
        return self._model.kept_checkpoint()

    def _remedy(self, folder: Path) -> str:
        converted = self._arithmetic == EIGHT_BITS
        return f"Delete {folder}, and it will be made again." if converted else "Get it again."

    @cached_property
    def windows(self) -> Windows:
        folder = self._folder()
        with loading(self._model.name, self._remedy(folder)):
            return Windows(folder)

    @cached_property
    def _columns(self) -> list[int]:
        labels = read_settings(self._folder() / "config.json").get("id2label", {})
        return class_columns(labels, self._model.name)

    def _unload_the_others(self) -> None:
        for other in set(_running) - {self}:
            del _running[other]

    @property
    def _backend(self) -> Backend:
        return _running.get(self) or _running.setdefault(self, self._load())

    def _load(self) -> Backend:
        folder = self._folder()
        with loading(self._model.name, self._remedy(folder)):
            if self._arithmetic == EIGHT_BITS:
                return backends.Onnx(folder)
            return backends.Torch(folder, self._device)

    def _batches(self, keys: Iterable[str]) -> Iterator[list[_Job]]:
        waiting: list[_Job] = []
        tokens = 0
        for key in keys:
            windows = list(self.windows.of(*_pair(key)))
            waiting += (_Job(key, place, len(windows), w) for place, w in enumerate(windows))
            tokens += sum(len(window.ids) for window in windows)
            if tokens > _TOKENS_SORTED_TOGETHER:
                yield from self._of_equal_length(waiting)
                waiting, tokens = [], 0
        yield from self._of_equal_length(waiting)

    def _of_equal_length(self, jobs: list[_Job]) -> Iterator[list[_Job]]:
        jobs.sort(key=lambda job: len(job.window.ids))
        for length, group in groupby(jobs, lambda job: len(job.window.ids)):
            alike, size = list(group), max(self._backend.batch_tokens // max(length, 1), 1)
            yield from (alike[start : start + size] for start in range(0, len(alike), size))

    def _run(self, batch: list[_Job]) -> list[tuple[_Job, Probabilities, Rows]]:
        ids, types = map(np.stack, zip(*(job.window for job in batch), strict=True))
        logits, pooled = self._backend.run(ids, types)
        odds = np.exp((logits - logits.max(1, keepdims=True)).astype(float))
        shares = (np.bincount(self._columns, row / row.sum(), 3).tolist() for row in odds)
        return list(zip(batch, map(Probabilities._make, shares), pooled, strict=True))

    def _compute(self, keys: list[str]) -> Iterator[tuple[str, Probabilities, Rows]]:
        if sum(map(len, keys)) > _CHARACTERS_IN_A_LONG_JOB or not self._model.is_ready():
            self._unload_the_others()
        # Anything that downloads, converts or fails does so before the bar starts.
        _ = self._columns, self.windows, self._backend
        judged: dict[str, dict[int, tuple[Probabilities, Rows]]] = {}
        title = f"Scoring with {Path(self._model.name.partition('@')[0]).name}"
        with progress(title, len(keys), "pair") as advance:
            for results in as_finished(self._run, self._batches(keys), self._backend.calls):
                for job, probabilities, pooled in results:
                    judged.setdefault(job.key, {})[job.place] = probabilities, pooled
                    if len(judged[job.key]) == job.siblings:
                        windows = [found for _, found in sorted(judged.pop(job.key).items())]
                        yield job.key, *windows[decisive([found for found, _ in windows])]
                        advance(1)

    def probabilities(self, pairs: Iterable[Pair]) -> list[Probabilities]:
        keys = list(map(_key, pairs))
        with _scoring:
            found = self._scores.get(keys, lambda new: (row[:2] for row in self._compute(new)))
        return [found[key] for key in keys]

    def pooled(self, pairs: Iterable[Pair]) -> Rows:
        """Vectors are large, so they are cached only on request, with the run's probabilities."""
        keys = list(map(_key, pairs))
        scores: list[tuple[str, Probabilities]] = []

        def compute(new: list[str]) -> Iterator[tuple[str, bytes]]:
            for key, probabilities, pooled in self._compute(new):
                scores.append((key, probabilities))
                yield key, pooled.astype("<f2").tobytes()

        with _scoring:
            try:
                found = self._vectors.get(keys, compute)
            finally:
                self._scores.store(scores)
        rows = [np.frombuffer(found[key], "<f2") for key in keys]
        return np.array(rows, np.float32, ndmin=2)[: len(keys)]


# Enough for the defaults, and a bound on memory where a program tries many models.
_loaded = lru_cache(maxsize=3)(Scorer)


def scorer(name: str, device: str) -> Scorer:
    model = Model(name)
    return _loaded(model, device, model.identity)
