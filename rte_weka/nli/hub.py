"""Models from Hugging Face, whose client verifies and resumes its own downloads."""

import os
import re
from pathlib import Path

from rte_weka.support.cache import cache_folder
from rte_weka.support.errors import InputError, ResourceError
from rte_weka.support.files import write_atomically
from rte_weka.support.progress import notices

# No Python files and no pickles: nothing that a repository holds is ever run.
MODEL_FILES = ("*.json", "*.safetensors", "*.model", "vocab.txt", "merges.txt")

_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(@(?P<revision>[\w.-]+))?")
_USERS_OWN_CACHE = ("HF_HOME", "HF_HUB_CACHE")


def is_pinned(name: str) -> bool:
    """Whether this is a repository at one exact commit."""
    return bool(
        (parts := _NAME.fullmatch(name)) and re.fullmatch(r"[0-9a-f]{40}", parts["revision"] or "")
    )


def _receipt(name: str) -> Path:
    """Names the folder of a finished download, so later runs stay offline and on that revision."""
    return cache_folder("hub") / f"{name.replace('/', '--')}.folder"


def downloaded(name: str) -> Path | None:
    if not _NAME.fullmatch(name):
        raise InputError(f"The model {name} is no folder. Name one, or a Hugging Face OWNER/NAME.")
    folder = Path(_receipt(name).read_text("utf-8")) if _receipt(name).is_file() else None
    return folder if folder and (folder / "config.json").is_file() else None


def download(name: str) -> Path:
    if folder := downloaded(name):
        return folder
    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    notices.warning("Fetching %s from Hugging Face.", repository)
    try:
        path = snapshot_download(
            repository,
            revision=revision or None,
            cache_dir=None
            if any(map(os.environ.get, _USERS_OWN_CACHE))
            else cache_folder("hub").resolve(),
            allow_patterns=list(MODEL_FILES),
            ignore_patterns=["*/*"],
        )
    except Exception as error:  # its errors, and its HTTP client's, share no base class
        reason = getattr(getattr(error, "response", None), "status_code", "no connection")
        raise ResourceError(
            f"{repository} could not be downloaded from Hugging Face ({reason}). Check the name "
            "and the network, or name a folder that holds the model with --neural-model."
        ) from error
    write_atomically(_receipt(name), str(path))
    return Path(path)
