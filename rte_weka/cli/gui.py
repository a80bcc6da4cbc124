"""rte-weka gui"""

from typing import Annotated

import typer

from rte_weka.cli.options import SOURCE_HELP, Features, LayoutOptions, RecipeOptions


def gui(
    making: RecipeOptions,
    columns: LayoutOptions,
    source: Annotated[str, typer.Argument(metavar="[SOURCE]", help=SOURCE_HELP)] = "rte1-dev",
    features: Features = None,
) -> None:
    """Open Weka's Explorer on a source."""
    from rte_weka import api
    from rte_weka.data.arff import file_for_weka
    from rte_weka.java.explorer import require_display, run_explorer

    require_display()
    path = file_for_weka(api.load_features(source, making.asked(features)[0], columns.layout()))
    typer.echo(f"Opening {path} in the Explorer. Close its window to finish.", err=True)
    run_explorer(path)
