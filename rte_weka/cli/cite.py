"""rte-weka cite"""

from typing import Annotated

import typer


def cite(
    signature: Annotated[
        str, typer.Argument(metavar="[SIGNATURE]", help="As printed with a score, in quotes.")
    ] = "",
) -> None:
    """Print BibTeX for the tool, the two papers, and the resources that a signature used."""
    from rte_weka.papers import citations

    typer.echo(citations.cite(signature))
