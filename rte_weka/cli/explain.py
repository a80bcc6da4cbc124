"""rte-weka explain"""

from rte_weka.cli.options import HtmlFile, PlainFormat, RecipeOptions
from rte_weka.cli.running import show
from rte_weka.support.files import check_output, write_atomically


def explain(
    text: str,
    hypothesis: str,
    making: RecipeOptions,
    html: HtmlFile = None,
    style: PlainFormat = "table",
) -> None:
    """Show both frames, and each feature with the words behind it."""
    from rte_weka import api
    from rte_weka.features.sources import signature
    from rte_weka.render.explanation import explanation_json, explanation_page, explanation_tables

    if html:
        check_output(html)
    recipe = making.recipe()
    found, signed = api.explain(text, hypothesis, recipe), signature(recipe.provenance())
    if html:
        write_atomically(html, explanation_page(found, signed))
    show(style, lambda: explanation_json(found, signed), lambda: explanation_tables(found), signed)
