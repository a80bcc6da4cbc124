"""rte-weka export"""

from pathlib import Path
from typing import Annotated

import typer

from rte_weka.cli.options import Features, Force, LayoutOptions, RecipeOptions, SourceArgument


def export(
    source: SourceArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The ARFF file to write.")],
    making: RecipeOptions,
    columns: LayoutOptions,
    features: Features = None,
    force: Force = False,
) -> None:
    """Compute features from raw text, and write them as ARFF."""
    from rte_weka import api

    data = api.export(source, output, making.asked(features)[0], columns.layout(), force)
    typer.echo(f"Wrote {len(data):,} rows to {output}.", err=True)
