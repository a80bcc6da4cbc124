"""rte-weka gui"""

from typing import Annotated

import typer

from rte_weka.cli.options import SOURCE_HELP, LayoutOptions, RecipeOptions, TaskLabel


def gui(
    making: RecipeOptions,
    columns: LayoutOptions,
    source: Annotated[str, typer.Argument(metavar="[SOURCE]", help=SOURCE_HELP)] = "rte1-dev",
    task_label: TaskLabel = False,
) -> None:
    """Open Weka's Explorer on a source."""
    from rte_weka.data.arff import file_for_weka
    from rte_weka.features.sources import open_source
    from rte_weka.java.explorer import require_display, run_explorer

    require_display()
    path = file_for_weka(open_source(source, making.recipe(task_label), columns.layout()).table())
    typer.echo(f"Opening {path} in the Explorer. Close its window to finish.", err=True)
    run_explorer(path)
