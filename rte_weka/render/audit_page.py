"""The audit as one page."""

from rte_weka.papers.english.audit import AUDITED, Audit
from rte_weka.render import charts
from rte_weka.render.audit import audit_tables
from rte_weka.render.diagrams import decision_tree
from rte_weka.render.pages import page
from rte_weka.render.results import dataset_title


def audit_page(audit: Audit) -> str:
    pictures = {
        "accuracies": charts.accuracy_chart(audit, AUDITED),
        "protocols": charts.seeds_chart(audit),
        "features": charts.ablation_chart(audit),
        "curve": charts.curve_chart(audit),
    }
    titles = {
        f"J48 on {dataset_title(data)} development": graph for data, graph in audit.trees.items()
    }
    return page(
        "audit.html",
        tables=audit_tables(audit),
        pictures=pictures,
        trees={title: decision_tree(graph, title) for title, graph in titles.items()},
        signature=audit.signature,
    )
