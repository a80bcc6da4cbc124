"""The commands that judge pairs: export, eval and classify."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    LayoutOptions,
    NeuralModelName,
    PlainFormat,
    TableFormat,
)
from rte_weka.cli.running import show
from rte_weka.support.errors import InputError
from rte_weka.support.names import Method, Rule

if TYPE_CHECKING:
    from rte_weka.partial import Approach

_LABELLED = "A file with sentence1, sentence2 and label, or saved annotations."


@dataclass(frozen=True)
class MethodOptions:
    method: Annotated[Method, Option(help="The paper's baseline, or one that goes further.")] = (
        "weka"
    )
    rule: Annotated[Rule, Option(help="How the paper's method uses its class means.")] = "nearest"
    classifier: Annotated[str | None, Option(help=CLASSIFIER_HELP)] = None
    neural_model: NeuralModelName = None

    def approach(self) -> "Approach":
        from rte_weka.partial import Approach

        return Approach(**asdict(self))


def export(
    file: str,
    output: Annotated[Path, Option("--output", "-o", help="The ARFF file to write.")],
    how: MethodOptions,
    columns: LayoutOptions,
) -> None:
    """Write a method's features as ARFF."""
    from rte_weka import partial

    table = partial.export(file, output, how.approach(), columns.layout())
    typer.echo(f"Wrote {len(table):,} rows to {output}.", err=True)


def evaluate(
    train: Annotated[str, Option(metavar="FILE", help=_LABELLED)],
    how: MethodOptions,
    columns: LayoutOptions,
    test: Annotated[
        str | None, Option(metavar="FILE", help="The default is a class-wise 65/35 split.")
    ] = None,
    seed: Annotated[int, Option(help="The seed of that split.")] = 1,
    style: TableFormat = "table",
) -> None:
    """Train and test a method, beside the majority baseline."""
    from rte_weka import partial
    from rte_weka.render.partial import evaluation_json, evaluation_tables

    found = partial.evaluate(train, test, how.approach(), seed, columns.layout())
    show(style, lambda: evaluation_json(found), lambda: evaluation_tables(found), found.signature)


def classify(
    how: MethodOptions,
    columns: LayoutOptions,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A file with sentence1 and sentence2.")
    ] = None,
    first: Annotated[str | None, Option(help="One sentence, in place of a file.")] = None,
    second: Annotated[str | None, Option(help="The other.")] = None,
    train: Annotated[str | None, Option(metavar="FILE", help=_LABELLED)] = None,
    style: PlainFormat = "table",
) -> None:
    """Give each pair's class, the side that adds information, and the shared spans."""
    from rte_weka import partial
    from rte_weka.render.partial import judgement_text
    from rte_weka.render.table import to_json

    if (first is None, second is None) != (file is not None,) * 2:
        raise InputError("Give either a FILE, or both --first and --second.")
    pairs = [(first or "", second or "")] if file is None else file
    found = partial.classify(pairs, train, how.approach(), columns.layout())
    if style == "json":
        typer.echo(to_json(found))
    else:
        for judged in found.predictions:
            typer.echo(judgement_text(judged, lambda words: typer.style(words, "black", "yellow")))
    typer.echo(found.basis, err=style == "json")
