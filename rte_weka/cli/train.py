"""rte-weka train"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from typer import Argument, Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    SOURCE_HELP,
    Features,
    Force,
    LayoutOptions,
    RecipeOptions,
)
from rte_weka.cli.running import check_outputs, note_if_brief

if TYPE_CHECKING:
    from rte_weka.model.training import Model

ModelFile: TypeAlias = Annotated[Path, Option("--output", "-o", help="The model file to write.")]


def save(model: "Model", output: Path) -> None:
    from rte_weka.model.storage import save_model

    save_model(model, output, force=True)
    typer.echo(f"Wrote {output}, trained on {len(model.data):,} pairs: {model.signature}", err=True)


def train(
    sources: Annotated[list[str], Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    output: ModelFile,
    making: RecipeOptions,
    columns: LayoutOptions,
    features: Features = None,
    classifier: Annotated[str | None, Option(help=CLASSIFIER_HELP)] = None,
    weka_model: Annotated[Path | None, Option(help="Also write a .model for the Explorer.")] = None,
    force: Force = False,
) -> None:
    """Train a model, by default on an entailment model's output."""
    from rte_weka import api
    from rte_weka.classifiers.choice import classifier_for
    from rte_weka.model.storage import require_storable, save_weka_model

    check_outputs([output, weka_model], [*sources, *(making.with_features or ())], force)
    note_if_brief(sources, [classifier])
    if classifier:
        require_storable(classifier_for(classifier), "--classifier")
    model = api.train(sources, classifier, making.asked(features)[0], columns.layout())
    if weka_model:
        save_weka_model(model, weka_model, force=True)
    save(model, output)
