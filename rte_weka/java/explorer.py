"""Weka's Explorer, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from rte_weka.java import jvm
from rte_weka.support.errors import SetupError

_REMEDY = "Run it on a desktop, with a Java that is not a headless build (Debian: default-jre)."


def require_display() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise SetupError(f"The Explorer needs a display, and DISPLAY is not set. {_REMEDY}")


def run_explorer(arff: Path) -> None:
    """Returns when the user closes the window."""
    with jvm.utf8_locale():
        explorer = subprocess.run(
            jvm.java_command("weka.gui.explorer.Explorer", str(arff)),
            cwd=arff.parent,  # where its file dialogs start
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    # The Explorer catches its own failure to open a window, and exits with 0.
    failures = ("HeadlessException", "AWTError", "UnsatisfiedLinkError")
    if explorer.returncode > 0 or any(failure in explorer.stdout for failure in failures):
        raise SetupError(f"The Explorer could not open a window. {_REMEDY}")
