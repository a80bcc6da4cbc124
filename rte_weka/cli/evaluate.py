"""rte-weka eval"""

from typing import Annotated

import typer
from typer import Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    LayoutOptions,
    RecipeOptions,
    SeveralFeatures,
    TableFormat,
    TrialOptions,
)
from rte_weka.cli.running import show
from rte_weka.support.errors import InputError, RteWekaError


def evaluate(
    trial: TrialOptions,
    making: RecipeOptions,
    columns: LayoutOptions,
    features: SeveralFeatures = None,
    table: Annotated[list[int] | None, Option(metavar="N", help="Only this table, 2 to 6.")] = None,
    check: Annotated[
        bool, Option("--check", help="Fail on drift from the recorded scores.")
    ] = False,
    classifier: Annotated[list[str] | None, Option(help=CLASSIFIER_HELP)] = None,
    details: Annotated[
        bool, Option("--details", help="Add Weka's own model, summary and confusion matrix.")
    ] = False,
    style: TableFormat = "table",
) -> None:
    """Print the paper's tables, or evaluate any data with --train."""
    from rte_weka import api
    from rte_weka.evaluation.grid import Results
    from rte_weka.features.recipe import Recipe, settled
    from rte_weka.features.shipped import RECIPES
    from rte_weka.java import jvm
    from rte_weka.papers.english import reproduction
    from rte_weka.papers.english.verdicts import caveats
    from rte_weka.render.paper_tables import paper_tables
    from rte_weka.render.results import results_json, results_tables

    if details and style not in ("table", "json"):
        raise InputError("--details works with --format table or json.")
    asked, drifted = making.asked(*features or ()), []
    if trial.train:
        if table or check:
            raise InputError(
                "--table and --check are for the paper's tables. Drop them, or --train."
            )
        results = api.evaluate(trial.train, trial.testing(), classifier, asked, columns.layout())
        tables = results_tables(results)
    else:
        if (
            trial != TrialOptions()
            or classifier
            or making.task_label
            or columns.labels not in (None, "two-way")
        ):
            raise InputError(
                "The paper's tables fix their own data and classifiers. Add --train SOURCE."
            )
        recipes, results, tables = [settled(each, Recipe()) for each in asked], Results(), []
        if set(recipes) <= set(RECIPES):  # nothing to parse
            jvm.expect_brief_work()
        for recipe in recipes:
            recorded = reproduction.recorded_scores(recipe) if check else None
            results += (part := api.paper_tables(table or reproduction.TABLES, recipe))
            tables += paper_tables(part, caveats(part))
            drifted += reproduction.drift(part, recorded) if recorded else []
    rows = [
        {"weka_args": style == "json" and r.cell.weka_args, "details": details and r.cell.details()}
        for r in results
    ]
    show(style, lambda: results_json(results, rows), lambda: tables, results.signature)
    for result, row in zip(results, rows, strict=True) if details and style == "table" else ():
        typer.echo(f"\n### {result.cell.key}\n\n{row['details'] or 'It is not a Weka classifier.'}")
    if drifted:
        raise RteWekaError("Scores differ from the recorded ones.\n" + "\n".join(drifted))
    if check:
        typer.echo(f"All {len(results)} scores match the recorded ones.", err=True)
