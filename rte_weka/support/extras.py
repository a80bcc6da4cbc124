"""The optional extras, and how to get a missing one."""

import importlib.util

from rte_weka.support.errors import SetupError

_MODULES = {"stanza": ("stanza",), "neural": ("torch", "transformers")}


def is_installed(extra: str) -> bool:
    return all(importlib.util.find_spec(module) for module in _MODULES[extra])


def install_command(extra: str) -> str:
    return f'pip install ".[{extra}]"'


def require_extra(extra: str) -> None:
    if not is_installed(extra):
        raise SetupError(
            f"This needs the {extra} extra, which brings PyTorch. "
            f"In the rte-weka checkout, run: {install_command(extra)}"
        )
