"""An ONNX graph under construction, and its eight-bit linear layer."""

from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array: TypeAlias = NDArray[Any]

_RUNTIME_OPERATORS = {"BiasGelu", "FusedMatMul", "MatMulIntegerToFloat"}
_PAGE = 4096
# Without VNNI, x86 adds two products in 16 bits, which full eight-bit weights can overflow.
_LARGEST_WEIGHT = 63
# GELU never goes below -0.17, so nearly all of the 256 levels can serve its positive side.
_GELU_FLOOR, _GELU_ZERO = 0.17, 16


class Graph:
    """Weights go to their file as they are added, so a model is never whole in memory."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, value: Array) -> str:
        name = f"c{len(self._constants)}"
        if value.nbytes < _PAGE:
            tensor = numpy_helper.from_array(value, name)
        else:
            kind = helper.np_dtype_to_tensor_dtype(value.dtype)
            tensor = TensorProto(
                name=name, data_type=kind, dims=value.shape, data_location=TensorProto.EXTERNAL
            )
            self._weights.write(bytes(-self._weights.tell() % _PAGE))
            place = {
                "location": Path(self._weights.name).name,
                "offset": self._weights.tell(),
                "length": self._weights.write(np.ascontiguousarray(value).data),
            }
            for key, entry in place.items():
                tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return name

    def op(
        self, kind: str, *inputs: str | Array | list[int], name: str = "", **options: Any
    ) -> str:
        """Add a node, and return its output's name. Inputs that are not names become constants."""
        names = [
            given
            if isinstance(given, str)
            else self.constant(np.array(given, np.int64) if isinstance(given, list) else given)
            for given in inputs
        ]
        name = name or f"n{len(self._nodes)}"
        domain = "com.microsoft" if kind in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(kind, names, [name], domain=domain, **options))
        return name

    def save(self, path: Path, ids: str, outputs: list[str]) -> None:
        graph = helper.make_graph(
            self._nodes,
            "entailment",
            [helper.make_tensor_value_info(ids, TensorProto.INT64, ["batch", "tokens"])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)


def _float(value: float) -> Array:
    return np.array(value, np.float32)


def quantised(graph: Graph, rows: str, after_gelu: bool = False) -> tuple[str, str, int]:
    """A matrix in bytes, each row's scale, and the byte that means zero.

    One scale per token keeps DeBERTa's outliers local, and a pair independent of its batch.
    """
    op = graph.op
    zero, least = (_GELU_ZERO, _GELU_FLOOR / _GELU_ZERO) if after_gelu else (128, 1e-12)
    largest = op("ReduceMax", rows if after_gelu else op("Abs", rows), axes=[1], keepdims=0)
    scales = op("Max", op("Div", largest, _float(255 - zero)), _float(least))
    zeros = op("Expand", np.array(zero, np.uint8), op("Shape", scales))
    return op("QuantizeLinear", rows, scales, zeros, axis=0), op("Unsqueeze", scales, [1]), zero


def product(graph: Graph, rows: tuple[str, str, int], weight: Array) -> str:
    """Quantised rows times the transpose of a weight, which gets one scale per output."""
    levels, row_scales, zero = rows
    scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(_LARGEST_WEIGHT)
    rounded = np.rint(weight / scales[:, None]).astype(np.int8).T
    unscaled = graph.op(
        "MatMulIntegerToFloat", levels, rounded, _float(1), scales, np.array(zero, np.uint8)
    )
    return graph.op("Mul", unscaled, row_scales)
