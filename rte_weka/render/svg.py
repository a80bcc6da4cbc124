"""Building SVG. ElementTree escapes every text, so users' words stay words."""

from typing import TypeAlias
from xml.etree import ElementTree

Element: TypeAlias = ElementTree.Element

OURS, PAPER, THIRD, INK, FAINT = "#0b62a4", "#c2410c", "#15803d", "#222", "#ddd"
CHARACTER_WIDTH = 7.3  # of the 12-pixel monospace font


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    spelled = {
        name.rstrip("_").replace("_", "-"): f"{value:.1f}"
        if isinstance(value, float)
        else str(value)
        for name, value in attributes.items()
    }
    child = ElementTree.SubElement(parent, tag, spelled)
    child.text = text
    return child


def label(
    parent: Element, x: float, y: float, text: str, anchor: str = "middle", **more: object
) -> Element:
    return add(parent, "text", text, x=x, y=y, text_anchor=anchor, **more)


def canvas(width: float, height: float, title: str, font: str = "sans-serif") -> Element:
    size = {"width": f"{width:.0f}", "height": f"{height:.0f}"}
    picture = add(
        Element("root"),
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        aria_label=title,
        font_family=font,
        font_size=12,
        fill=INK,
        **size,
    )
    add(picture, "rect", fill="white", **size)
    return picture


def markup(picture: Element) -> str:
    return ElementTree.tostring(picture, encoding="unicode")
