"""rte-weka partial"""

from rte_weka.cli.partial import corpus, systems
from rte_weka.cli.running import add_commands, new_app

app = new_app("Partial entailment in Bengali and English: build a corpus, evaluate, classify.")
add_commands(
    app,
    {
        "mine": corpus.mine,
        "annotate": corpus.annotate,
        "agreement": corpus.agreement,
        "adjudicate": corpus.adjudicate,
        "stats": corpus.stats,
        "export": systems.export,
        "train": systems.train,
        "eval": systems.evaluate,
        "classify": systems.classify,
    },
)
