"""rte-weka train"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    SOURCE_HELP,
    LayoutOptions,
    RecipeOptions,
    TaskLabel,
)
from rte_weka.support.errors import InputError
from rte_weka.support.files import check_output


def train(
    sources: Annotated[list[str], Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    output: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    making: RecipeOptions,
    columns: LayoutOptions,
    classifier: Annotated[str | None, Option(help=CLASSIFIER_HELP)] = None,
    weka_model: Annotated[Path | None, Option(help="Also write a .model for the Explorer.")] = None,
    task_label: TaskLabel = False,
) -> None:
    """Train a model, by default on the extended features."""
    from rte_weka import api
    from rte_weka.model.storage import save_model, save_weka_model

    for path in filter(None, [output, weka_model]):
        check_output(path, sources)
    if weka_model and weka_model.resolve() == output.resolve():
        raise InputError("--output and --weka-model name the same file. Give each its own.")
    model = api.train(sources, classifier, making.recipe(task_label, "extended"), columns.layout())
    making.require_agreement(model.table)
    if weka_model:
        save_weka_model(model, weka_model)
    save_model(model, output)
    typer.echo(
        f"Wrote {output}, trained on {len(model.table):,} pairs: {model.signature}", err=True
    )
