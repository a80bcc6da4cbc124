"""What `explain` shows: both frames, and each feature with the words behind it."""

from typing import Any

from rte_weka.features.extraction import Evidences
from rte_weka.features.side import Side
from rte_weka.render.diagrams import parse_diagrams
from rte_weka.render.table import Table
from rte_weka.syntax.frames import spell_frame


def _sides(explanation: Evidences) -> dict[str, Side]:
    sides = {"text": explanation.text, "hypothesis": explanation.hypothesis}
    return {role: side for role, side in sides.items() if side}


def _frames(explanation: Evidences) -> dict[str, dict[str, list[str]]]:
    return {role: spell_frame(side.frame, side.parse) for role, side in _sides(explanation).items()}


def _dependencies(side: Side) -> list[str]:
    return [
        f"{link.relation}({side.spell(link.governor)}-{link.governor + 1}, "
        f"{side.spell(link.dependent)}-{link.dependent + 1})"
        for link in side.parse.collapsed
    ]


def explanation_json(explanation: Evidences, signature: str) -> dict[str, Any]:
    return {
        "signature": signature,
        "features": explanation.values,
        "evidence": explanation.notes,
        "frames": _frames(explanation),
        "dependencies": {role: _dependencies(side) for role, side in _sides(explanation).items()},
    }


def explanation_tables(explanation: Evidences) -> list[Table]:
    frames, evidence = _frames(explanation), explanation.notes
    slots = [
        [slot.replace("_", " ").capitalize(), *(", ".join(f[slot]) or "-" for f in frames.values())]
        for slot in frames.get("text", ())
    ]
    features = [
        [name, f"{round(value, 3):g}", "; ".join(evidence[name])]
        for name, value in explanation.values.items()
    ]
    return [
        Table("Frames", ["Slot", "Text", "Hypothesis"], slots),
        Table("Features", ["Feature", "Value", "Evidence"], features),
    ]


def explanation_page(explanation: Evidences, signature: str) -> str:
    from rte_weka.render.pages import page  # Jinja is slow to import, and few runs need it

    marks: dict[str, dict[int, list[str]]] = {role: {} for role in _sides(explanation)}
    for name, finding in explanation.findings.items():
        for evidence in finding.evidence:
            for role, tokens in zip(
                marks, (evidence.text_tokens, evidence.hypothesis_tokens), strict=True
            ):
                for token in tokens:
                    marks[role].setdefault(token, []).append(name)
    sides = {
        role: (side.parse.text, parse_diagrams(side.parse, marks[role]))
        for role, side in _sides(explanation).items()
    }
    frames, features = explanation_tables(explanation)
    return page("explain.html", sides=sides, frames=frames, features=features, signature=signature)
