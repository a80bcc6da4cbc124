"""Groups, studies and other systems' scores as tables, and the page of errors."""

from collections.abc import Mapping, Sequence
from typing import Any

from rte_weka.data.records import cell_text
from rte_weka.evaluation.analysis import Analysis
from rte_weka.evaluation.answers import Subset
from rte_weka.evaluation.scoring import Scores
from rte_weka.evaluation.studies import Dropped, Step
from rte_weka.render.results import class_table, difference_tables, p_value, score_cells
from rte_weka.render.table import Table, signed, span


def groups_table(title: str, column: str, groups: Sequence[Subset]) -> Table:
    rows = [[g.value or "(empty)", g.n, g.correct, g.accuracy, span(g.interval)] for g in groups]
    return Table(
        f"{title}, by {column}", [column, "Pairs", "Correct", "Accuracy", "95% interval"], rows
    )


def ablation_table(title: str, study: Sequence[Dropped]) -> Table:
    return Table(
        f"{title}: accuracy with each feature dropped, and alone",
        ["Feature", "Without it", "Change", "Corrected p", "Alone"],
        [[d.feature, d.accuracy, signed(d.change), p_value(d.p_holm), d.alone] for d in study],
    )


def curve_table(title: str, study: Sequence[Step]) -> Table:
    return Table(
        f"{title}: learning curve",
        ["Training rows %", "Rows", "Accuracy", "Range of the draws"],
        [[s.percent, s.rows, s.accuracy, span((s.lowest, s.highest))] for s in study],
    )


def scores_tables(scores: Scores) -> list[Table]:
    rows, notes = [], []
    for record, (name, answers) in zip(scores.records(), scores.answers.items(), strict=True):
        assert answers.score
        ranked = {"CWS": "confidence_weighted_score", "Average precision": "average_precision"}
        rows.append(
            {"System": name}
            | score_cells(answers.score, answers.scheme.positive)
            | {"F1": record["f1"] if answers.scheme.positive else ""}
            | {title: "" if record[key] is None else record[key] for title, key in ranked.items()}
        )
        notes += [f"{name} {record['warning']}."] if record["warning"] else []
    return [
        Table.of(f"Scored against {scores.dataset}", rows, notes),
        *difference_tables(scores.differences),
    ]


def _errors(analysis: Analysis) -> dict[str, Any]:
    """As columns, for the page's script."""
    errors = analysis.errors
    return {
        "id": [p.id for p in errors.predictions],
        "text": [p.text for p in errors.predictions],
        "hypothesis": [p.hypothesis for p in errors.predictions],
        "label": [p.label for p in errors.predictions],
        "gold": list(errors.gold),
        "confidence": None if errors.confidence is None else errors.confidence.round(3).tolist(),
        "columns": {name: list(map(cell_text, cells)) for name, cells in errors.columns.items()},
        "by": analysis.by,
        "evidence": [
            [[name, *found] for name, found in each.items()] for each in analysis.evidence
        ],
    }


def analysis_page(analyses: Sequence[Analysis], pictures: Sequence[Mapping[str, str]]) -> str:
    from rte_weka.render.pages import page

    sections = [
        {
            "title": each.title,
            "overall": Table.of(
                "Scores",
                [score_cells(score, each.answers.scheme.positive)],
                [f"It {score.warning}."] if score.warning else [],
            ),
            "classes": class_table("Classes, and the confusion matrix", score),
            "groups": groups_table("Accuracy", each.by, each.groups) if each.by else None,
            "pictures": drawn,
            "errors": _errors(each),
            "signature": each.answers.signature,
        }
        for each, drawn in zip(analyses, pictures, strict=True)
        if (score := each.answers.score)
    ]
    return page("analysis.html", sections=sections)
