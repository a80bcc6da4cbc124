"""What `predict` shows, and the files that it writes."""

from typing import Any

from rte_weka.data.outputs import check_output
from rte_weka.evaluation.answers import Answers
from rte_weka.render.results import class_table
from rte_weka.render.row_files import write_columns
from rte_weka.render.table import Table, span, spell
from rte_weka.support.files import StrPath


def score_json(answers: Answers) -> dict[str, Any] | None:
    if not answers.score:
        return None
    unlabelled = list(answers.gold).count(None)
    return answers.score.measures(answers.scheme.positive) | {"unlabelled": unlabelled}


def score_lines(answers: Answers) -> list[str]:
    if not (found := score_json(answers)):
        return []
    titles = {"precision": "precision", "recall": "recall"} if answers.scheme.positive else {}
    titles |= {"macro_f1": "macro-F1", "mcc": "MCC"}
    measures = ", ".join(f"{title} {spell(found[name])}" for name, title in titles.items())
    return [
        f"Accuracy {spell(found['accuracy'])} ({found['correct']}/{found['n']}; 95% interval "
        f"{span(found['interval'])}), {measures}. Unlabelled pairs left out: "
        f"{found['unlabelled']}.",
        *([f"The model {found['warning']}."] if found["warning"] else []),
    ]


def predictions_json(answers: Answers) -> dict[str, Any]:
    return {
        "signature": answers.signature,
        "predictions": answers.predictions,
        "score": score_json(answers),
    }


def _shortened(text: str | None) -> str:
    return text[:47] + "..." if text and len(text) > 50 else text or ""


def predictions_tables(answers: Answers) -> list[Table]:
    rows = [
        {
            "Id": p.id,
            "Label": p.label,
            "Confidence": f"{p.confidence:.3f}",
            "Gold": gold or "",
            "Text": _shortened(p.text),
            "Hypothesis": _shortened(p.hypothesis),
        }
        for p, gold in zip(answers.predictions, answers.gold, strict=True)
    ]
    by_class = [class_table("By class", answers.score)] if answers.score else []
    return [Table.of("Predictions", rows, score_lines(answers)), *by_class]


def write_predictions(answers: Answers, path: StrPath, force: bool = False) -> None:
    """Write each pair's prediction as CSV, TSV, JSON Lines, JSON or xlsx, by the file's name."""
    check_output(path, force=force)
    write_columns("predictions", answers.by_column(), path)
