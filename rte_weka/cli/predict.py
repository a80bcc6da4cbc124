"""rte-weka predict"""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from rte_weka.cli.analysing import AnalysisOptions, Errors, PairsFile
from rte_weka.cli.options import SOURCE_HELP, Features, LayoutOptions, RecipeOptions
from rte_weka.cli.running import check_outputs, note_if_brief, say, show
from rte_weka.support.errors import InputError


def predict(
    making: RecipeOptions,
    columns: LayoutOptions,
    analysis: AnalysisOptions,
    source: Annotated[str | None, Argument(metavar="[SOURCE]", help=SOURCE_HELP)] = None,
    text: Annotated[str | None, Option(help="One text, in place of a source.")] = None,
    hypothesis: Annotated[str | None, Option(help="Its hypothesis.")] = None,
    model: Annotated[Path | None, Option(help="A model from `train`.")] = None,
    features: Features = None,
    output: PairsFile = None,
    errors: Errors = False,
    style: Annotated[
        Literal["table", "json", "csv"], Option("--format", help="How to print the result.")
    ] = "table",
) -> None:
    """Give each pair a label and its probabilities, by default from an entailment model."""
    from rte_weka import api
    from rte_weka.model.storage import load_model
    from rte_weka.render import predictions as render
    from rte_weka.render.row_files import writer_for
    from rte_weka.support.files import is_standard_output

    if (text is None, hypothesis is None) != (source is not None,) * 2:
        raise InputError("Give either a SOURCE, or both --text and --hypothesis.")
    if output and is_standard_output(output) and style == "json":
        output = None
    output = output or (Path("-") if style == "csv" else None)
    check_outputs(
        [output, analysis.html], [source, model, *(making.with_features or ())], analysis.force
    )
    if output:
        writer_for(output)
    if source:
        note_if_brief([source, model])
    pairs, layout = [(text, hypothesis)] if source is None else source, columns.layout()
    answers = api.predict(
        pairs, load_model(model) if model else None, making.asked(features)[0], layout
    )
    shown = answers.errors() if errors else answers
    if output:
        render.write_predictions(shown, output, force=True)
        typer.echo(f"Wrote {len(shown):,} predictions to {output}.", err=True)
    (groups,), tables = analysis.carry_out(answers, 1)
    if style == "json" or not output:
        show(
            style,
            lambda: render.predictions_json(answers, shown) | groups,
            lambda: render.predictions_tables(answers, shown) + tables,
            answers.signature,
        )
    elif answers.score:
        say("\n".join(render.score_lines(answers)))
        show("table", dict, lambda: tables, answers.signature)
