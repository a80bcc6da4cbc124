"""Self-contained HTML pages. The templates escape everything."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def page(template: str, **content: object) -> str:
    templates = Environment(
        loader=PackageLoader("rte_weka.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return templates.get_template(template).render(content)
