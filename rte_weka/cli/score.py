"""rte-weka score"""

from typing import Annotated

from typer import Argument

from rte_weka.cli.analysing import AnalysisOptions
from rte_weka.cli.options import LayoutOptions, TableFormat
from rte_weka.cli.running import check_outputs, show


def score(
    gold: Annotated[str, Argument(metavar="GOLD", help="Labelled pairs, or a corpus by name.")],
    predictions: Annotated[
        list[str], Argument(metavar="PREDICTIONS...", help="Each system's output.")
    ],
    columns: LayoutOptions,
    analysis: AnalysisOptions,
    style: TableFormat = "table",
) -> None:
    """Score any systems' output, and test each against the first. Needs no Java."""
    from rte_weka import api
    from rte_weka.render.analysis import scores_tables

    check_outputs([analysis.html], [gold, *predictions], analysis.force)
    found = api.score(gold, *predictions, layout=columns.layout())
    keys, tables = analysis.carry_out(found, len(predictions))
    document = {
        "signature": found.signature,
        "results": [record | more for record, more in zip(found.records(), keys, strict=True)],
        "differences": [difference.record() for difference in found.differences],
    }
    show(style, lambda: document, lambda: scores_tables(found) + tables, found.signature)
