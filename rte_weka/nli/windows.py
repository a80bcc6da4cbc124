"""Pairs as a model's tokens: one window, or overlapping windows that cover a long text."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rte_weka.nli.backends import Tokens, transformers_tokenizer
from rte_weka.nli.models import read_settings
from rte_weka.support.errors import TextError


class Window(NamedTuple):
    ids: Tokens
    types: Tokens


class Windows:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        file = folder / "tokenizer.json"
        tokenizer = Tokenizer.from_file(str(file)) if file.is_file() else None
        self._tokenizer = tokenizer or transformers_tokenizer(folder)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # "[SEP]" in a user's text is five characters, and no separator.
        self._tokenizer.encode_special_tokens = True
        positions = read_settings(folder / "config.json").get("max_position_embeddings", 512)
        declared = read_settings(folder / "tokenizer_config.json").get("model_max_length")
        # RoBERTa declares two positions that it keeps for itself.
        self.size = int(min(declared or positions, positions - positions % 8))

    def problem(self, hypothesis: str) -> str | None:
        tokens = len(self._tokenizer.encode(hypothesis))
        if tokens <= self.size // 2:
            return None
        return (
            f"the hypothesis has {tokens} tokens, over the model's limit of {self.size // 2}. "
            "Split it into its claims"
        )

    def of(self, text: str, hypothesis: str) -> Iterator[Window]:
        encoded = self._tokenizer.encode(text, hypothesis)
        ids, types = np.array(encoded.ids, np.int64), np.array(encoded.type_ids, np.int64)
        if len(ids) > self.size // 2 and (problem := self.problem(hypothesis)):
            raise TextError(f"{problem}.", hypothesis)
        if len(ids) <= self.size:
            yield Window(ids, types)
            return
        in_text = [place for place, side in enumerate(encoded.sequence_ids) if side == 0]
        first, end, overlap = in_text[0], in_text[-1] + 1, self.size // 4
        room = self.size - (len(ids) - len(in_text))
        for start in range(first, end - overlap, room - overlap):
            kept = np.r_[:first, start : min(start + room, end), end : len(ids)]
            yield Window(ids[kept], types[kept])
