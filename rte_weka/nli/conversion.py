"""DeBERTa-v2 and v3 as an ONNX graph, built straight from a checkpoint's safetensors.

The graph takes batches of one length and has no mask. Padding would change the order of sums,
and rounding to eight bits would then let a pair's answer depend on its neighbours.
"""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from rte_weka.nli.graph import Array, Graph, product, quantised


class _Tensors:
    """Each is read on request through a new mapping, so that read pages do not pile up."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[str, Path] = {}
        for path in sorted(folder.glob("*.safetensors")):
            with safe_open(path, "numpy") as file:
                self._files |= dict.fromkeys(file.keys(), path)

    def read(self, name: str, kind: type = np.float32) -> Array:
        if name not in self._files:
            raise ValueError(f"it lacks the weights {name}")
        with safe_open(self._files[name], "numpy") as file:
            tensor: Array = file.get_tensor(name).astype(kind, copy=False)
        return tensor

    def layer(self, name: str) -> tuple[Array, Array]:
        return self.read(f"{name}.weight"), self.read(f"{name}.bias")


def _position_rows(config: dict[str, Any]) -> Array:
    """For each distance from query to key, most negative first, its row of position embeddings."""
    window = config["max_position_embeddings"]
    farthest = config.get("max_relative_positions", -1)
    span = farthest = farthest if farthest > 0 else window
    distances = np.arange(1 - window, window)
    if config.get("position_buckets", -1) > 0:
        span = config["position_buckets"]
        exact = span // 2
        growth = np.log(np.maximum(abs(distances), exact) / exact) / np.log((farthest - 1) / exact)
        far = np.sign(distances) * (np.ceil(growth * (exact - 1)) + exact)
        distances = np.where(abs(distances) <= exact, distances, far)
    return np.array(np.clip(distances + span, 0, 2 * span - 1), np.int64)


class _Deberta:
    """Hidden states are matrices with one row per token, for all of a batch's pairs."""

    def __init__(self, graph: Graph, tensors: _Tensors, config: dict[str, Any]) -> None:
        self.graph, self.op, self.tensors, self.config = graph, graph.op, tensors, config
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.epsilon = float(config.get("layer_norm_eps", 1e-7))
        self.batch = self.op("Shape", "ids", end=1)
        self.positions = tensors.read("deberta.encoder.rel_embeddings.weight")
        if "layer_norm" in config.get("norm_rel_ebd", ""):
            gain, bias = tensors.layer("deberta.encoder.LayerNorm")
            centred = self.positions - self.positions.mean(1, keepdims=True)
            spread = np.sqrt(centred.var(1, keepdims=True) + self.epsilon)
            self.positions = centred / spread * gain + bias
        self._locate()

    def _locate(self) -> None:
        """The position rows that this length reaches, and where each two tokens find theirs."""
        op, rows = self.op, _position_rows(self.config)
        tokens = op("Squeeze", op("Shape", "ids", start=1))
        keys = op("Range", np.array(0, np.int64), tokens, np.array(1, np.int64))
        queries = op("Unsqueeze", keys, [1])
        row = op("Gather", rows, op("Add", op("Sub", queries, keys), [len(rows) // 2]))
        self.first = op("Reshape", op("ReduceMin", row), [1])
        self.last = op("Add", op("Reshape", op("ReduceMax", row), [1]), [1])
        reach, row = op("Sub", self.last, self.first), op("Sub", row, self.first)
        shape = op("Concat", self.batch, [self.heads, 1], axis=0)
        self.places: dict[bool, list[str]] = {False: [], True: []}
        for token in (queries, keys):
            place = op("Cast", op("Add", op("Mul", token, reach), row), to=TensorProto.INT32)
            for first_only, wanted in ((False, place), (True, op("Gather", place, [0]))):
                self.places[first_only].append(op("Expand", op("Reshape", wanted, [-1]), shape))

    def _by_pair(self, rows: str, *rest: int) -> str:
        return self.op("Reshape", rows, self.op("Concat", self.batch, [-1, *rest], axis=0))

    def _first_tokens(self, hidden: str) -> str:
        return self.op("Gather", self._by_pair(hidden, self.width), np.array(0, np.int64), axis=1)

    def _by_head(self, rows: str) -> str:
        split = self._by_pair(rows, self.heads, self.width // self.heads)
        return self.op("Transpose", split, perm=[0, 2, 1, 3])

    def _against_positions(self, content: str, weight: Array, bias: Array, places: str) -> str:
        # Positions are projected alike whatever the input, so that is done here, once.
        table = (self.positions @ weight.T + bias).reshape(len(self.positions), self.heads, -1)
        reached = self.op("Slice", table.transpose(1, 0, 2), self.first, self.last, [1])
        scores = self.op("FusedMatMul", content, reached, transB=1)
        return self.op("GatherElements", self.op("Reshape", scores, [0, 0, -1]), places, axis=2)

    def _attention(self, name: str, hidden: str, asking: str) -> str:
        op = self.op
        query, key, value = (
            self.tensors.layer(f"{name}.{part}_proj") for part in ("query", "key", "value")
        )
        scale = np.float32(1 / math.sqrt(3 * self.width / self.heads))
        query = query[0] * scale, query[1] * scale
        rows = quantised(self.graph, hidden)
        asking_rows = rows if asking == hidden else quantised(self.graph, asking)
        queries, keys, values = (
            self._by_head(op("Add", product(self.graph, given, weight), bias))
            for given, (weight, bias) in ((asking_rows, query), (rows, key), (rows, value))
        )
        for_queries, for_keys = self.places[asking != hidden]
        by_position = op(
            "Add",
            self._against_positions(queries, *key, for_queries),
            self._against_positions(keys, *query, for_keys),
        )
        by_content = op("FusedMatMul", queries, keys, transB=1)
        scores = op("Add", by_content, op("Reshape", by_position, op("Shape", by_content)))
        mixed = op("MatMul", op("Softmax", scores, axis=-1), values)
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [-1, self.width])

    def _output(self, name: str, rows: tuple[str, str, int], residual: str) -> str:
        weight, bias = self.tensors.layer(f"{name}.dense")
        change = self.op("Add", product(self.graph, rows, weight), bias)
        # The fused SkipLayerNormalization is several times slower than these steps.
        return self._normalised(name, self.op("Add", change, residual))

    def _normalised(self, name: str, rows: str) -> str:
        norm = self.tensors.layer(f"{name}.LayerNorm")
        return self.op("LayerNormalization", rows, *norm, epsilon=self.epsilon)

    def embeddings(self) -> str:
        table = self.tensors.read("deberta.embeddings.word_embeddings.weight", np.float16)
        rows = self.op("Gather", table, self.op("Reshape", "ids", [-1]))
        return self._normalised("deberta.embeddings", self.op("Cast", rows, to=TensorProto.FLOAT))

    def layer(self, index: int, hidden: str) -> str:
        name = f"deberta.encoder.layer.{index}"
        # Only the first token of the last layer is classified.
        is_last = index == self.config["num_hidden_layers"] - 1
        asking = self._first_tokens(hidden) if is_last else hidden
        mixed = self._attention(f"{name}.attention.self", hidden, asking)
        attended = self._output(f"{name}.attention.output", quantised(self.graph, mixed), asking)
        weight, bias = self.tensors.layer(f"{name}.intermediate.dense")
        wide = self.op(
            "BiasGelu", product(self.graph, quantised(self.graph, attended), weight), bias
        )
        return self._output(f"{name}.output", quantised(self.graph, wide, True), attended)

    def convolution(self, embeddings: str, hidden: str) -> str:
        """DeBERTa-v2 adds this to its first layer. Version 3 has none."""
        op, pad = self.op, (self.config["conv_kernel_size"] - 1) // 2
        channels = op("Transpose", self._by_pair(embeddings, self.width), perm=[0, 2, 1])
        weights = self.tensors.layer("deberta.encoder.conv.conv")
        groups = self.config.get("conv_groups", 1)
        mixed = op("Conv", channels, *weights, pads=[pad, pad], group=groups)
        rows = op("Reshape", op("Transpose", mixed, perm=[0, 2, 1]), [-1, self.width])
        rows = op("BiasGelu", rows, np.zeros(self.width, np.float32))
        return self._normalised("deberta.encoder.conv", op("Add", hidden, rows))

    def _exact_product(self, rows: str, weight: Array) -> str:
        # MatMul would sum a lone row in another order than a row among others.
        terms = self.op("Mul", self.op("Unsqueeze", rows, [1]), weight)
        return self.op("ReduceSum", terms, [2], keepdims=0)

    def head(self, first_tokens: str) -> None:
        weight, bias = self.tensors.layer("pooler.dense")
        self.op("BiasGelu", self._exact_product(first_tokens, weight), bias, name="pooled")
        weight, bias = self.tensors.layer("classifier")
        self.op("Add", self._exact_product("pooled", weight), bias, name="logits")


def convert(
    checkpoint: Path, config: dict[str, Any], target: Path, advance: Callable[[int], object]
) -> None:
    """Write the graph to `target` and its weights beside it, advancing once for each layer."""
    with target.with_suffix(".weights").open("wb") as weights:
        graph = Graph(weights)
        model = _Deberta(graph, _Tensors(checkpoint), config)
        hidden = embeddings = model.embeddings()
        for index in range(config["num_hidden_layers"]):
            hidden = model.layer(index, hidden)
            if index == 0 and config.get("conv_kernel_size", 0) > 0:
                hidden = model.convolution(embeddings, hidden)
            advance(1)
        model.head(hidden)
        graph.save(target, "ids", ["logits", "pooled"])
        # The checkpoint is deleted next, so a power cut must not lose these.
        weights.flush()
        os.fsync(weights.fileno())
