"""rte-weka compare"""

from typing import Annotated

from typer import Option

from rte_weka.cli.options import LayoutOptions, RecipeOptions, TableFormat, TaskLabel, TrialOptions
from rte_weka.cli.running import show
from rte_weka.support.errors import InputError


def compare(
    trial: TrialOptions,
    making: RecipeOptions,
    columns: LayoutOptions,
    system: Annotated[
        list[str] | None, Option(help="Only this system, or any Weka classifier. May be repeated.")
    ] = None,
    against: Annotated[
        str | None, Option(help="The system that the others are tested against.")
    ] = None,
    repeats: Annotated[
        int | None, Option(min=1, help="Seeds to run.  [default: 10 of a split, 1 of folds]")
    ] = None,
    disagreements: Annotated[
        bool, Option("--disagreements", help="List the pairs where twins differ.")
    ] = False,
    task_label: TaskLabel = False,
    style: TableFormat = "table",
) -> None:
    """Run Weka beside scikit-learn and NLTK on the same rows, and test the differences."""
    from rte_weka import api
    from rte_weka.evaluation.comparison import Contest
    from rte_weka.render.comparison import comparison_json, comparison_signature, comparison_tables
    from rte_weka.support.names import CHALLENGES

    testing = trial.testing()
    if trial.train is not None:
        sources = [(trial.train, testing)]
    elif trial.test is not None:
        raise InputError("--test needs --train SOURCE.")
    else:
        divided = trial.split is not None or trial.folds is not None
        sources = [(f"{name}-dev", testing if divided else f"{name}-test") for name in CHALLENGES]
    contest, recipe = Contest(system or (), against, repeats), making.recipe(task_label)
    found = [api.compare(train, test, contest, recipe, columns.layout()) for train, test in sources]
    making.require_agreement(found[0].entries[0].cell.trial.train)
    show(
        style,
        lambda: comparison_json(found),
        lambda: comparison_tables(found, disagreements),
        comparison_signature(found),
    )
