"""What `predict` shows, and the files that it writes."""

from typing import Any

from rte_weka.model.model import Verdicts
from rte_weka.render.row_files import Sheet, write_sheet
from rte_weka.render.table import Table, span, spell
from rte_weka.support.files import StrPath


def score_json(verdicts: Verdicts) -> dict[str, Any] | None:
    if (score := verdicts.score) is None:
        return None
    counts = {
        "n": score.n,
        "unlabelled": len(verdicts.predictions) - score.n,
        "correct": score.correct,
    }
    measures = {"precision": score.precision("TRUE"), "recall": score.recall("TRUE")}
    return counts | {"accuracy": score.accuracy, "interval": score.interval} | measures


def score_line(verdicts: Verdicts) -> str | None:
    if (found := score_json(verdicts)) is None:
        return None
    return (
        f"Accuracy {spell(found['accuracy'])} ({found['correct']}/{found['n']}; 95% interval "
        f"{span(found['interval'])}), precision {spell(found['precision'])}, recall "
        f"{spell(found['recall'])}. Unlabelled pairs left out: {found['unlabelled']}."
    )


def predictions_json(verdicts: Verdicts) -> dict[str, Any]:
    return {
        "signature": verdicts.signature,
        "predictions": verdicts.predictions,
        "score": score_json(verdicts),
    }


def _shortened(text: str | None) -> str:
    return text[:47] + "..." if text and len(text) > 50 else text or ""


def predictions_table(verdicts: Verdicts) -> Table:
    rows = [
        [
            p.id,
            str(p.entailment).upper(),
            f"{p.probability:.3f}",
            _shortened(p.text),
            _shortened(p.hypothesis),
        ]
        for p in verdicts.predictions
    ]
    notes = list(filter(None, [score_line(verdicts)]))
    return Table(
        "Predictions", ["Id", "Entailment", "Probability", "Text", "Hypothesis"], rows, notes
    )


def predictions_sheet(verdicts: Verdicts) -> Sheet:
    return Sheet("predictions", [vars(prediction) for prediction in verdicts.predictions])


def write_predictions(verdicts: Verdicts, path: StrPath) -> None:
    """As CSV, TSV, JSON Lines, JSON or xlsx, by the file's name."""
    write_sheet(predictions_sheet(verdicts), path)
