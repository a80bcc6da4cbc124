"""Which entailment model is meant, and where its files are."""

from dataclasses import dataclass
from pathlib import Path

from rte_weka.nli import hub
from rte_weka.support.errors import ResourceError
from rte_weka.support.extras import require_extra
from rte_weka.support.files import digest_of

ENGLISH_MODEL = (
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    "@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
)
MULTILINGUAL_MODEL = (
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
)


@dataclass(frozen=True)
class NeuralModel:
    name: str
    """A folder, or a Hugging Face repository as OWNER/NAME[@REVISION]."""

    @property
    def is_folder(self) -> bool:
        return Path(self.name).expanduser().is_dir()

    def downloaded(self) -> Path | None:
        return hub.downloaded(self.name)

    def folder(self) -> Path:
        require_extra("neural")
        folder = Path(self.name).expanduser() if self.is_folder else hub.download(self.name)
        if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
            raise ResourceError(
                f"{self.name} lacks config.json or safetensors weights. Name a model saved with "
                "transformers' save_pretrained. Pickled weights are refused, as they can run code."
            )
        return folder

    @property
    def identity(self) -> str:
        """The exact revision. A pinned name needs neither the network nor the extra."""
        if self.is_folder:
            files = {file for pattern in hub.MODEL_FILES for file in self.folder().glob(pattern)}
            return f"folder@{digest_of(files)}"
        return (
            self.name
            if hub.is_pinned(self.name)
            else f"{self.name.partition('@')[0]}@{self.folder().name}"
        )
