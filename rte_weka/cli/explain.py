"""rte-weka explain"""

from rte_weka.cli.options import Features, Force, HtmlFile, PlainFormat, RecipeOptions
from rte_weka.cli.running import check_outputs, show
from rte_weka.support.files import write_atomically


def explain(
    text: str,
    hypothesis: str,
    making: RecipeOptions,
    features: Features = None,
    html: HtmlFile = None,
    force: Force = False,
    style: PlainFormat = "table",
) -> None:
    """Show both frames, and each feature with the words behind it."""
    from rte_weka import api
    from rte_weka.features.provenance import signature
    from rte_weka.features.recipe import Recipe, settled
    from rte_weka.render.explanation import explanation_json, explanation_page, explanation_tables

    check_outputs([html], making.with_features or (), force)
    recipe = settled(making.asked(features)[0], Recipe())
    found, signed = api.explain(text, hypothesis, recipe), signature(recipe.provenance())
    if html:
        write_atomically(html, explanation_page(found, signed))
    show(style, lambda: explanation_json(found, signed), lambda: explanation_tables(found), signed)
