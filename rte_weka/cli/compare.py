"""rte-weka compare"""

from typing import Annotated

from typer import Option

from rte_weka.cli.options import (
    ByColumn,
    LayoutOptions,
    RecipeOptions,
    SeveralFeatures,
    TableFormat,
    TrialOptions,
)
from rte_weka.cli.running import note_if_brief, show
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
    by: ByColumn = None,
    features: SeveralFeatures = None,
    style: TableFormat = "table",
) -> None:
    """Run Weka beside scikit-learn and NLTK on the same rows, and test the differences."""
    from rte_weka.evaluation.comparison import Contest, compare_on, comparison_signature
    from rte_weka.evaluation.trials import Tests, open_trials
    from rte_weka.features.recipe import Recipe
    from rte_weka.render.analysis import groups_table
    from rte_weka.render.comparison import comparison_json, comparison_tables
    from rte_weka.support.names import CHALLENGES, CORPORA

    testing, sources = trial.testing(), list[tuple[list[str], Tests]]()
    if trial.train:
        sources = [(trial.train, testing)]
    elif trial.test:
        raise InputError("--test needs --train SOURCE.")
    else:
        divided = trial.split is not None or trial.folds is not None
        sources = [([f"{name}-dev"], testing if divided else f"{name}-test") for name in CHALLENGES]
    asked = making.asked(*features or ())
    if not (trial.train or repeats):
        note_if_brief(CORPORA, [*(system or ()), against], asked)
    contest = Contest(system or (), against, repeats)
    found = [
        compare_on(each, contest)
        for train, test in sources
        for each in open_trials(train, test, asked, columns.layout(), Recipe())
    ]
    signature = comparison_signature(found)
    entries = [entry for each in found for entry in each.entries]
    groups = [entry.runs[0].answers.by(by) if by and entry.runs else None for entry in entries]
    keys = [
        {"weka_args": style == "json" and entry.cell.weka_args, "groups": group and list(group)}
        for entry, group in zip(entries, groups, strict=True)
    ]
    tables = [
        groups_table(f"{entry.name} on {entry.cell.dataset}", by, group)
        for entry, group in zip(entries, groups, strict=True)
        if by and group
    ]
    show(
        style,
        lambda: comparison_json(found, keys, signature),
        lambda: comparison_tables(found, disagreements) + tables,
        signature,
    )
