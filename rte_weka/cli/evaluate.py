"""rte-weka eval"""

from typing import Annotated

import typer
from typer import Option

from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    LayoutOptions,
    RecipeOptions,
    TableFormat,
    TaskLabel,
    TrialOptions,
)
from rte_weka.cli.running import show
from rte_weka.support.errors import InputError, RteWekaError


def evaluate(
    trial: TrialOptions,
    making: RecipeOptions,
    columns: LayoutOptions,
    table: Annotated[list[int] | None, Option(metavar="N", help="Only this table, 2 to 6.")] = None,
    check: Annotated[
        bool, Option("--check", help="Fail on drift from the recorded scores.")
    ] = False,
    classifier: Annotated[list[str] | None, Option(help=CLASSIFIER_HELP)] = None,
    details: Annotated[
        bool, Option("--details", help="Add Weka's own model, summary and confusion matrix.")
    ] = False,
    task_label: TaskLabel = False,
    style: TableFormat = "table",
) -> None:
    """Print the paper's tables, or evaluate any data with --train."""
    from rte_weka import api
    from rte_weka.features.shipped import RECIPES
    from rte_weka.java import jvm
    from rte_weka.papers.english.reproduction import TABLES, drift, recorded_scores
    from rte_weka.render.results import common_signature, details_of, results_json, results_tables

    recipe = making.recipe(task_label)
    if details and style not in ("table", "json"):
        raise InputError("--details works with --format table or json.")
    if trial.train is not None and (table or check):
        raise InputError(
            "--table and --check are for the paper's tables. Drop them, or drop --train."
        )
    if trial.train is None and (trial != TrialOptions() or classifier or task_label):
        raise InputError(
            "The paper's tables fix their own data and classifiers. Add --train SOURCE."
        )
    recorded = recorded_scores(recipe) if check else None
    if trial.train is None:
        if recipe in RECIPES:  # nothing to parse
            jvm.expect_brief_work()
        results = api.paper_tables(table or TABLES, recipe)
    else:
        results = api.evaluate(trial.train, trial.testing(), classifier, recipe, columns.layout())
    making.require_agreement(results[0].cell.trial.train)
    signature = common_signature([result.cell for result in results])
    show(style, lambda: results_json(results, details), lambda: results_tables(results), signature)
    for result in results if details and style == "table" else ():
        typer.echo(f"\n### {result.cell.key}\n\n{details_of(result.cell)}")
    if recorded is not None:
        if drifted := drift(results, recorded):
            raise RteWekaError("Scores differ from the recorded ones.\n" + "\n".join(drifted))
        typer.echo(f"All {len(results)} scores match the recorded ones.", err=True)
