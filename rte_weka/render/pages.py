"""Self-contained HTML pages. The templates escape everything that is not our own SVG."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rte_weka.render.svg import markup


def page(template: str, **content: object) -> str:
    templates = Environment(
        loader=PackageLoader("rte_weka.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters["svg"] = lambda picture: Markup(markup(picture))
    return templates.get_template(template).render(content)
