"""rte-weka predict"""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from rte_weka.cli.options import SOURCE_HELP, LayoutOptions, RecipeOptions
from rte_weka.cli.running import show
from rte_weka.support.errors import InputError
from rte_weka.support.files import check_output


def predict(
    making: RecipeOptions,
    columns: LayoutOptions,
    source: Annotated[str | None, Argument(metavar="[SOURCE]", help=SOURCE_HELP)] = None,
    text: Annotated[str | None, Option(help="One text, in place of a source.")] = None,
    hypothesis: Annotated[str | None, Option(help="Its hypothesis.")] = None,
    model: Annotated[
        Path | None, Option(help="From `train`. The default learns from RTE's development sets.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv, .jsonl, .json or .xlsx file.")
    ] = None,
    style: Annotated[
        Literal["table", "json", "csv"], Option("--format", help="How to print the result.")
    ] = "table",
) -> None:
    """Give each pair a label and a probability, by default from the extended features."""
    from rte_weka import api
    from rte_weka.data.pairs import from_texts
    from rte_weka.model.storage import load_model
    from rte_weka.render import predictions as report
    from rte_weka.render import row_files as sheets

    if (text is None, hypothesis is None) != (source is not None,) * 2:
        raise InputError("Give either a SOURCE, or both --text and --hypothesis.")
    if output:
        check_output(output, filter(None, [source, model]))
        sheets.writer_for(output)
    pairs = from_texts([text or ""], [hypothesis or ""]) if source is None else source
    loaded = load_model(model) if model else None
    if loaded:
        making.require_agreement(loaded.table)
    recipe = making.recipe(features="extended", made=loaded.table if loaded else None)
    verdicts = api.predict(pairs, loaded, recipe, columns.layout())
    if output:
        report.write_predictions(verdicts, output)
        typer.echo(f"Wrote {len(verdicts.predictions):,} predictions to {output}.", err=True)
    if style == "csv" and not output:
        typer.echo(sheets.as_csv(report.predictions_sheet(verdicts)), nl=False)
    elif style == "json" or not output:
        show(
            style,
            lambda: report.predictions_json(verdicts),
            lambda: [report.predictions_table(verdicts)],
            verdicts.signature,
        )
        return
    if line := report.score_line(verdicts):
        typer.echo(f"{line}\nSignature: {verdicts.signature}", err=not output)
