"""The commands that judge pairs: export, train, eval and classify."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    Device,
    Force,
    LanguageCode,
    LayoutOptions,
    NeuralModelName,
    PlainFormat,
    TableFormat,
)
from rte_weka.cli.running import check_outputs, say, show
from rte_weka.cli.train import ModelFile, save
from rte_weka.support.errors import InputError
from rte_weka.support.names import MeansRule, Method

if TYPE_CHECKING:
    from rte_weka.partial import Approach

_LABELLED = "A file with sentence1, sentence2 and label, or saved annotations."


@dataclass(frozen=True)
class MethodOptions:
    method: Annotated[
        Method, Option(help="The paper's baseline, word features, or those and a model.")
    ] = "neural"
    rule: Annotated[MeansRule, Option(help="How the paper's method uses its class means.")] = (
        "nearest"
    )
    classifier: Annotated[str | None, Option(help=CLASSIFIER_HELP)] = None
    neural_model: NeuralModelName = None
    language: LanguageCode = None
    device: Device = None

    def approach(self) -> "Approach":
        from rte_weka.partial import Approach

        return Approach(**asdict(replace(self, device=self.device or "cpu")))


def export(
    file: str,
    output: Annotated[Path, Option("--output", "-o", help="The ARFF file to write.")],
    how: MethodOptions,
    columns: LayoutOptions,
    force: Force = False,
) -> None:
    """Write a method's features as ARFF."""
    from rte_weka import partial

    data = partial.export(file, output, how.approach(), columns.layout(), force)
    typer.echo(f"Wrote {len(data):,} rows to {output}.", err=True)


def train(
    files: Annotated[list[str], Argument(metavar="FILE...", help=_LABELLED)],
    output: ModelFile,
    how: MethodOptions,
    columns: LayoutOptions,
    force: Force = False,
) -> None:
    """Save a model for `partial classify --model` and `predict --model`."""
    from rte_weka import partial

    check_outputs([output], files, force)
    save(partial.train(files, how.approach(), columns.layout()), output)


def evaluate(
    train: Annotated[list[str], Option(metavar="FILE", help=_LABELLED)],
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
    from rte_weka.render.partial import evaluation_tables

    found = partial.evaluate(train, test, how.approach(), seed, columns.layout())
    show(style, lambda: found.record(), lambda: evaluation_tables(found), found.signature)


def classify(
    how: MethodOptions,
    columns: LayoutOptions,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A file with sentence1 and sentence2.")
    ] = None,
    first: Annotated[str | None, Option(help="One sentence, in place of a file.")] = None,
    second: Annotated[str | None, Option(help="The other.")] = None,
    train: Annotated[list[str] | None, Option(metavar="FILE", help=_LABELLED)] = None,
    model: Annotated[Path | None, Option(help="From `partial train`.")] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .csv, .tsv, .jsonl, .json or .xlsx file, or -."),
    ] = None,
    force: Force = False,
    style: PlainFormat = "table",
) -> None:
    """Give each pair's class, the side that adds information, and the shared spans."""
    from rte_weka import partial
    from rte_weka.model.storage import load_model
    from rte_weka.render import partial as render
    from rte_weka.render.row_files import writer_for
    from rte_weka.render.table import to_json
    from rte_weka.support.files import is_standard_output

    if (first is None, second is None) != (file is not None,) * 2:
        raise InputError("Give either a FILE, or both --first and --second.")
    pairs = [(first or "", second or "")] if file is None else file
    if model and (train or how != MethodOptions(language=how.language, device=how.device)):
        raise InputError("A model has its own training and method. Drop those options, or --model.")
    if output and is_standard_output(output) and style == "json":
        output = None
    if output:
        check_outputs([output], [file, model, *(train or ())], force)
        writer_for(output)
    found = partial.classify(
        pairs, load_model(model) if model else train, how.approach(), columns.layout()
    )
    if output:
        render.write_judgements(found, output, force=True)
        typer.echo(f"Wrote {len(found.predictions):,} judgements to {output}.", err=True)
    if style == "json":
        say(to_json(found.record()))
        typer.echo(found.basis, err=True)
        return
    for judged in () if output else found.predictions:
        say(render.judgement_text(judged, lambda words: typer.style(words, "black", "yellow")))
    say("\n".join([found.basis, *render.score_lines(found)]))
