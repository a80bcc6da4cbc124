"""An entailment model's verdict on pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

from rte_weka.nli.models import ENGLISH_MODEL, MULTILINGUAL_MODEL, NeuralModel
from rte_weka.nli.scoring import Probabilities, probabilities

__all__ = ["Judge", "Probabilities"]


@dataclass(frozen=True)
class Judge:
    model: str | None = None
    """With none, the English model or, for Bengali, the multilingual one."""

    def provenance(self) -> dict[str, str]:
        return {"model": NeuralModel(self.model).identity if self.model else "by-language"}

    def problems(self, texts: Sequence[str], hypotheses: Sequence[str]) -> dict[int, str]:
        return {}

    def probabilities(self, texts: Sequence[str], hypotheses: Sequence[str]) -> list[Probabilities]:
        from rte_weka.languages.known import language_of_script

        names = [
            self.model
            or (
                ENGLISH_MODEL if language_of_script(f"{t} {h}").code == "en" else MULTILINGUAL_MODEL
            )
            for t, h in zip(texts, hypotheses, strict=True)
        ]
        found: dict[int, Probabilities] = {}
        for name in set(names):
            rows = [row for row, each in enumerate(names) if each == name]
            sides = [texts[row] for row in rows], [hypotheses[row] for row in rows]
            found.update(zip(rows, probabilities(NeuralModel(name), *sides), strict=True))
        return [found[row] for row in range(len(names))]
