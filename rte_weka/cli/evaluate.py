"""rte-weka eval"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from rte_weka.cli.analysing import AnalysisOptions, Errors, PairsFile
from rte_weka.cli.options import (
    CLASSIFIER_HELP,
    LayoutOptions,
    RecipeOptions,
    SeveralFeatures,
    TableFormat,
    TrialOptions,
)
from rte_weka.cli.running import check_outputs, note_if_brief, say, show
from rte_weka.support.errors import InputError, RteWekaError
from rte_weka.support.names import CORPORA, Format

if TYPE_CHECKING:
    from rte_weka.evaluation.grid import Results
    from rte_weka.render.table import Table


@dataclass(frozen=True)
class StudyOptions:
    classifier: Annotated[list[str] | None, Option(help=CLASSIFIER_HELP)] = None
    separately: Annotated[
        bool, Option("--separately", help="Train on each --train source by itself.")
    ] = False
    ablation: Annotated[bool, Option("--ablation", help="Drop each feature in turn.")] = False
    learning_curve: Annotated[
        bool, Option("--learning-curve", help="Train on ever more of the rows.")
    ] = False
    output: PairsFile = None
    errors: Errors = False


def _show(
    results: "Results",
    tables: Sequence["Table"],
    keys: list[dict[str, Any]],
    details: bool,
    style: Format,
) -> None:
    from rte_weka.render.results import results_json

    for row, result in zip(keys, results, strict=True):
        row["weka_args"] = style == "json" and result.cell.weka_args
        row["details"] = details and result.cell.details()
    show(style, lambda: results_json(results, keys), lambda: tables, results.signature)
    for row, result in zip(keys, results, strict=True) if details and style == "table" else ():
        say(f"\n### {result.cell.key}\n\n{row['details'] or 'It is not a Weka classifier.'}")


def _paper_tables(
    asked: Sequence[dict[str, Any]],
    numbers: Sequence[int] | None,
    check: bool,
    details: bool,
    style: Format,
) -> None:
    from rte_weka import api
    from rte_weka.evaluation.grid import Results
    from rte_weka.features.recipe import Recipe, settled
    from rte_weka.papers.english import reproduction
    from rte_weka.papers.english.verdicts import caveats
    from rte_weka.render.paper_tables import paper_tables

    recipes, results, tables, drifted = (
        [settled(each, Recipe()) for each in asked],
        Results(),
        [],
        [],
    )
    note_if_brief(CORPORA, (), asked)
    for recipe in recipes:
        recorded = reproduction.recorded_scores(recipe) if check else None
        results += (part := api.paper_tables(numbers or reproduction.TABLES, recipe))
        tables += paper_tables(part, caveats(part))
        drifted += reproduction.drift(part, recorded) if recorded else []
    _show(results, tables, [{} for _ in results], details, style)
    if drifted:
        raise RteWekaError("Scores differ from the recorded ones.\n" + "\n".join(drifted))
    if check:
        typer.echo(f"All {len(results)} scores match the recorded ones.", err=True)


def _study(
    results: "Results", study: StudyOptions, analysis: AnalysisOptions
) -> tuple[list["Table"], list[dict[str, Any]]]:
    from rte_weka.evaluation import studies
    from rte_weka.render.analysis import ablation_table, curve_table
    from rte_weka.render.predictions import write_predictions
    from rte_weka.render.results import results_tables

    kinds = {"ablation": ablation_table, "learning_curve": curve_table}
    made = {
        kind: [getattr(studies, kind)(result, results.title_of(result)) for result in results]
        for kind in kinds
        if getattr(study, kind)
    }
    keys, groups = analysis.carry_out(
        results, len(results), [s for each in made.values() for s in each]
    )
    if study.output:
        write_predictions(results, study.output, force=True, errors=study.errors)
    keys = [
        row | {kind: list(each[n]) for kind, each in made.items()} for n, row in enumerate(keys)
    ]
    studied = [kinds[kind](one.title, one) for kind, each in made.items() for one in each]  # type: ignore[operator]
    return results_tables(results) + groups + studied, keys


def evaluate(
    trial: TrialOptions,
    study: StudyOptions,
    analysis: AnalysisOptions,
    making: RecipeOptions,
    columns: LayoutOptions,
    features: SeveralFeatures = None,
    table: Annotated[list[int] | None, Option(metavar="N", help="Only this table, 2 to 6.")] = None,
    check: Annotated[
        bool, Option("--check", help="Fail on drift from the recorded scores.")
    ] = False,
    details: Annotated[
        bool, Option("--details", help="Add Weka's own model, summary and confusion matrix.")
    ] = False,
    style: TableFormat = "table",
) -> None:
    """Print the paper's tables, or evaluate any data with --train."""
    from rte_weka import api
    from rte_weka.render.row_files import writer_for

    if details and style not in ("table", "json"):
        raise InputError("--details works with --format table or json.")
    if not trial.train:
        is_plain = (trial, study, analysis) == (TrialOptions(), StudyOptions(), AnalysisOptions())
        if not is_plain or making.task_label or columns.labels not in (None, "two-way"):
            raise InputError(
                "The paper's tables fix their own data and classifiers. Add --train SOURCE."
            )
        return _paper_tables(making.asked(*features or ()), table, check, details, style)
    if table or check:
        raise InputError("--table and --check are for the paper's tables. Drop them, or --train.")
    if study.errors and not study.output:
        raise InputError("--errors chooses the pairs for -o. Add -o FILE, or -o - to see them.")
    inputs = [*trial.train, *(trial.test or ()), *(making.with_features or ())]
    check_outputs([study.output, analysis.html], inputs, analysis.force)
    if study.output:
        writer_for(study.output)
    asked, layout = making.asked(*features or ()), columns.layout()
    if not (study.ablation or study.learning_curve or analysis.html):
        note_if_brief(inputs, study.classifier or (), asked)
    results = api.evaluate(
        trial.train, trial.testing(), study.classifier, asked, layout, study.separately
    )
    return _show(results, *_study(results, study, analysis), details, style)
