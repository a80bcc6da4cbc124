"""The commands that build and describe a corpus: mine, annotate, agreement and stats."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from rte_weka.cli.options import Force, LayoutOptions, PlainFormat, TableFormat
from rte_weka.cli.running import check_outputs, show
from rte_weka.support.errors import InputError
from rte_weka.support.files import write_atomically


def mine(
    folder: Path,
    output: Annotated[
        Path, Option("--output", "-o", help="A .csv, .tsv, .jsonl, .json or .xlsx file.")
    ],
    candidate: Annotated[float, Option(help="The least cosine of a pair to annotate.")] = 15,
    negative: Annotated[float, Option(help="The least cosine of a pair kept as NO.")] = 10,
    length_difference: Annotated[float, Option(help="In percent. 200 keeps every pair.")] = 35,
    tagging: Annotated[bool, Option(help="Keep only nouns, verbs, adjectives and adverbs.")] = True,
    force: Force = False,
    style: PlainFormat = "table",
) -> None:
    """Pair sentences across the articles in each subfolder of FOLDER."""
    from rte_weka import partial
    from rte_weka.papers.bengali.articles import topic_files
    from rte_weka.render.corpus import mining_table
    from rte_weka.render.row_files import write_columns, writer_for

    writer_for(output)
    check_outputs(
        [output], [path for paths in topic_files(folder).values() for path in paths], force
    )
    limits = partial.Thresholds(candidate, negative, length_difference)
    mined = partial.mine(folder, limits, tagging)
    if not mined.pairs:
        counts = ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in mined.summary().items())
        raise InputError(
            f"{folder} gave no pairs ({counts}). Add articles, or relax the thresholds."
        )
    write_columns(
        "pairs", {name: [pair[name] for pair in mined.pairs] for name in mined.pairs[0]}, output
    )
    show(
        style,
        lambda: mined.summary() | {"skipped": mined.skipped},
        lambda: [mining_table(mined, limits)],
    )


def annotate(
    file: str,
    output: Annotated[Path, Option("--output", "-o", help="The page to write.")],
    columns: LayoutOptions,
    negatives: Annotated[
        bool, Option("--negatives", help="Also show pairs that `mine` labelled NO.")
    ] = False,
    force: Force = False,
) -> None:
    """Write one self-contained page for labelling pairs and marking their shared spans."""
    from rte_weka import partial
    from rte_weka.render.annotation_page import annotation_page

    check_outputs([output], [file], force)
    write_atomically(output, annotation_page(partial.read(file, columns.layout()), negatives))
    typer.echo(f"Wrote {output}. Open it in a browser.", err=True)


def agreement(
    first: str, second: str, columns: LayoutOptions, style: TableFormat = "table"
) -> None:
    """Compare two annotators' files: kappa, class counts, spans and disputes."""
    from rte_weka import partial
    from rte_weka.render.corpus import agreement_tables

    found = partial.agreement(first, second, columns.layout())
    show(style, lambda: found, lambda: agreement_tables(found))


def stats(file: str, columns: LayoutOptions, style: TableFormat = "table") -> None:
    """Count the pairs in each class, with their mean cosine."""
    from rte_weka import partial
    from rte_weka.render.corpus import statistics_table

    classes = partial.stats(file, columns.layout())
    total = sum(found.pairs for found in classes.values())
    show(style, lambda: {"n": total, "classes": classes}, lambda: [statistics_table(classes)])
