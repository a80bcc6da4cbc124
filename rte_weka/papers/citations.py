"""BibTeX for what a score rests on."""

import re
from pathlib import Path

from rte_weka.support.errors import InputError
from rte_weka.support.names import VERSION


def cite(signature: str = "") -> str:
    """BibTeX for the tool, the two papers, and the resources that a signature names."""
    version = re.search(r"rte-weka:([\w.]+)", signature)
    if signature and not version:
        raise InputError("That is no signature. Give one that starts with rte-weka:, in quotes.")
    entries = []
    for block in (
        Path(__file__).with_name("references.bib").read_text("utf-8").strip().split("\n\n")
    ):
        # A comment above an entry is the pattern of the signatures that need it.
        pattern, _, entry = block.partition("\n") if block.startswith("%") else ("", "", block)
        if re.search(pattern.removeprefix("% "), signature, re.IGNORECASE):
            entries.append(entry.replace("VERSION", version[1] if version else VERSION))
    return "\n\n".join(entries)
