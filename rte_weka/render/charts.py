"""The audit's charts."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from rte_weka.classifiers.weka import PAPER_CLASSIFIERS
from rte_weka.papers.english.audit import Audit
from rte_weka.render.audit import cell_title, verdict_title
from rte_weka.render.svg import FAINT, INK, OURS, PAPER, THIRD, Element, add, canvas, label

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW = 760, 170, 730, 56, 22
_CLASSIFIER_COLOURS = dict(zip(PAPER_CLASSIFIERS, (OURS, PAPER, THIRD), strict=True))

Scale = Callable[[float], float]


def _ticks(values: Sequence[float]) -> list[float]:
    step = next(s for s in (0.5, 1, 2, 5, 10, 20, 50) if (max(values) - min(values)) / s <= 10)
    low = math.floor(min(values) / step)
    return [step * n for n in range(low, max(math.ceil(max(values) / step), low + 1) + 1)]


def _scale(ticks: Sequence[float], start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * (value - ticks[0]) / (ticks[-1] - ticks[0])


def _chart(title: str, height: float, axis: str, legend: Mapping[str, str]) -> Element:
    chart = canvas(_WIDTH, height, title)
    label(chart, 8, 18, title, "start", font_weight="bold", font_size=14)
    label(chart, (_LEFT + _RIGHT) / 2, height - 6, axis)
    keys = label(chart, _LEFT, 40, "", "start")
    for name, colour in legend.items():
        add(keys, "tspan", name, fill=colour, dx=20 if len(keys) else 0)
    return chart


def _rows(
    title: str, names: Sequence[str], values: Sequence[float], axis: str, legend: Mapping[str, str]
) -> tuple[Element, Scale, list[float]]:
    """A chart with a row for each name. Returns it, its scale, and each row's height."""
    bottom, ticks = _TOP + _ROW * len(names), _ticks(values)
    chart, x = _chart(title, bottom + 42, axis, legend), _scale(ticks, _LEFT, _RIGHT)
    for tick in ticks:
        add(
            chart, "line", x1=x(tick), x2=x(tick), y1=_TOP, y2=bottom, stroke=FAINT if tick else INK
        )
        label(chart, x(tick), bottom + 16, f"{tick:g}")
    heights = [_TOP + _ROW * (row + 0.5) for row in range(len(names))]
    for name, y in zip(names, heights, strict=True):
        label(chart, _LEFT - 10, y + 4, name, "end")
    return chart, x, heights


def _paper_mark(chart: Element, x: float, y: float) -> None:
    add(chart, "path", d=f"M{x:.1f} {y - 6:.1f}l6 6-6 6-6-6z", fill=PAPER)


def accuracy_chart(audit: Audit, tables: Sequence[int]) -> Element:
    verdicts = [verdict for verdict in audit.verdicts if verdict.table in tables]
    points = [
        (float(figure.paper), figure.ours, *figure.interval)
        for figure in (verdict.figures["accuracy"] for verdict in verdicts)
        if figure.ours is not None and figure.interval
    ]
    chart, x, heights = _rows(
        "Our accuracy beside the paper's",
        list(map(verdict_title, verdicts)),
        [value for point in points for value in point],
        "Accuracy, %",
        {"● ours, with its 95% interval": OURS, "◆ the paper": PAPER},
    )
    for (paper, ours, low, high), y in zip(points, heights, strict=True):
        add(chart, "line", x1=x(low), x2=x(high), y1=y, y2=y, stroke=OURS, stroke_width=2)
        _paper_mark(chart, x(paper), y)
        add(chart, "circle", cx=x(ours), cy=y, r=4, fill=OURS)
    return chart


def seeds_chart(audit: Audit) -> Element:
    rows = [row for row in audit.protocols if row.cell.startswith("table-2/")]
    chart, x, heights = _rows(
        "Table 2: the 67% split, by seed",
        [cell_title(row.cell) for row in rows],
        [value for row in rows for value in (*row.splits, row.paper)],
        "Accuracy, %",
        {"● one seed": OURS, "◆ the paper": PAPER},
    )
    for row, y in zip(rows, heights, strict=True):
        for accuracy, offset in zip(row.splits, np.linspace(-6, 6, len(row.splits)), strict=True):
            add(chart, "circle", cx=x(accuracy), cy=y + offset, r=2, fill=OURS, opacity="0.45")
        _paper_mark(chart, x(row.paper), y)
    return chart


def _classifier_legend() -> dict[str, str]:
    return {f"■ {name}": colour for name, colour in _CLASSIFIER_COLOURS.items()}


def ablation_chart(audit: Audit) -> Element:
    chart, x, heights = _rows(
        "Each feature dropped in turn",
        [worth.feature for worth in audit.features],
        [0, *(change for worth in audit.features for change in worth.dropped.values())],
        "Change in mean test accuracy, points",
        _classifier_legend(),
    )
    for worth, y in zip(audit.features, heights, strict=True):
        for offset, (name, change) in zip((-6, 0, 6), worth.dropped.items(), strict=True):
            stroke = _CLASSIFIER_COLOURS[name]
            add(
                chart,
                "line",
                x1=x(0),
                x2=x(change),
                y1=y + offset,
                y2=y + offset,
                stroke=stroke,
                stroke_width=5,
            )
    return chart


def curve_chart(audit: Audit) -> Element:
    bottom, points = _TOP + 200, audit.learning_curve
    chart = _chart(
        "Learning curve: mean test accuracy", bottom + 42, "Training pairs, %", _classifier_legend()
    )
    ticks = _ticks([point.accuracy for point in points])
    x, y = _scale([0, 100], _LEFT, _RIGHT), _scale(ticks, bottom, _TOP)
    for tick in ticks:
        add(chart, "line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick), stroke=FAINT)
        label(chart, _LEFT - 10, y(tick) + 4, f"{tick:g}", "end")
    for share in range(0, 101, 20):
        label(chart, x(share), bottom + 16, str(share))
    for name, colour in _CLASSIFIER_COLOURS.items():
        line = " ".join(
            f"{x(p.percent):.1f},{y(p.accuracy):.1f}" for p in points if p.classifier == name
        )
        add(chart, "polyline", points=line, fill="none", stroke=colour, stroke_width=2)
    return chart
