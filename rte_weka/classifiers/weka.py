"""Weka's classifiers, driven through python-weka-wrapper3."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import jpype
import numpy as np

from rte_weka.classifiers.base import Fold
from rte_weka.data.dataset import Dataset, Floats
from rte_weka.java import jvm
from rte_weka.java.instances import to_instances
from rte_weka.java.jvm import java_class
from rte_weka.support.errors import InputError
from rte_weka.support.progress import notices
from rte_weka.support.threads import interruptibly

_TIMED_ROWS = 3000  # far fewer fit in SMO's kernel cache, and so promise too much
_SMO_GROWTH = 2.3  # measured: a little over quadratic, as that cache holds an ever smaller share

GAMMA = 1.0
"""The paper gives none. Weka's default, 0.01, predicts one class on RTE-1."""


def smo_with_gamma(gamma: float) -> str:
    kernel = f"weka.classifiers.functions.supportVector.RBFKernel -G {gamma:g}"
    return f'weka.classifiers.functions.SMO -K "{kernel}"'


PAPER_CLASSIFIERS = {
    "nb": "weka.classifiers.bayes.NaiveBayes",
    "smo": smo_with_gamma(GAMMA),
    "j48": "weka.classifiers.trees.J48",
}
SHORT_NAMES = PAPER_CLASSIFIERS | {
    "logistic": "weka.classifiers.functions.Logistic",
    "ridge": "weka.classifiers.functions.Logistic -R 25",
}


def weka_version() -> str:
    return str(java_class("weka.core.Version").VERSION)


def split_options(command: str) -> list[str]:
    with _explaining(f"The classifier {command!r} cannot be read"):
        return [str(word) for word in java_class("weka.core.Utils").splitOptions(command)]


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except jpype.JException as error:
        advice = (
            "Choose nb, smo, j48, or a Weka class that suits the data, as the Explorer copies it"
        )
        if isinstance(error, java_class("java.lang.OutOfMemoryError")):
            advice = "Give Java more memory with RTE_WEKA_HEAP (such as 8g)"
        raise InputError(f"{failure}: {jvm.message_of(error)}. {advice}.") from error


def _dataset(table: Dataset) -> Any:
    instances = to_instances(table)
    from weka.core.dataset import Instances

    return Instances(instances)


@dataclass(frozen=True)
class Trained:
    name: str
    classifier: Any
    """The wrapper's Classifier. Not safe to share between threads."""

    def distributions(self, table: Dataset) -> Floats:
        if not len(table):
            return np.empty((0, len(table.classes)))
        instances = to_instances(table.unlabelled())
        with _explaining(f"{self.name} cannot classify {table.name}"):
            rows = interruptibly(
                lambda: self.classifier.jobject.distributionsForInstances(instances)
            )
        return np.array(rows, dtype=np.float64)

    def description(self) -> str:
        """The model as Weka prints it: for J48, the tree."""
        return str(self.classifier).strip()

    def serialised(self) -> bytes:
        content = java_class("java.io.ByteArrayOutputStream")()
        objects = [self.classifier.jobject, self.classifier.header.jobject]
        java_class("weka.core.SerializationHelper").writeAll(content, objects)
        return bytes(content.toByteArray())

    def graph(self) -> str:
        return str(self.classifier.graph)


@dataclass(frozen=True)
class WekaLearner:
    name: str
    command: str
    """The class and its options."""
    library = "weka"

    @classmethod
    def named(cls, classifier: str) -> "WekaLearner":
        """From nb, smo, j48, or a class with options as the Explorer copies it."""
        short = classifier.strip().lower()
        if short in SHORT_NAMES:
            return cls(short, SHORT_NAMES[short])
        learner = cls(classifier.strip(), classifier.strip())
        learner._untrained()  # refuse a mistake now, before any parsing
        return learner

    def _untrained(self) -> Any:
        classname, *options = split_options(self.command) or [""]
        from weka.classifiers import Classifier

        with _explaining(f"Weka does not accept the classifier {self.name!r}"):
            remaining = jpype.JArray(jpype.JString)(options)
            made = java_class("weka.classifiers.AbstractClassifier").forName(classname, remaining)
        return Classifier(jobject=made)

    def arguments(self, evaluation: Sequence[str]) -> list[str]:
        """What follows `java -cp weka.jar` to run this classifier with these evaluation options."""
        # Evaluation options come first: a meta classifier passes on all that follows "--".
        return [str(self._untrained().classname), *evaluation, *split_options(self.command)[1:]]

    def forecast(self, table: Dataset, fits: int, when: str = "") -> None:
        """SMO is slow on many rows, so time a sample and say so first."""
        if "SMO" in self.command and len(table) > _TIMED_ROWS:
            size = min(_TIMED_ROWS, len(table) // 2)
            sample = table.take(np.linspace(0, len(table) - 1, size).astype(np.intp))
            started = time.perf_counter()
            self.train(sample)
            seconds = fits * (time.perf_counter() - started) * (len(table) / size) ** _SMO_GROWTH
            notices.warning(
                "SMO on %s rows will take roughly %s%s. Ctrl-C stops it; nb, j48 and ridge "
                "take seconds.",
                f"{len(table):,}",
                f"{seconds / 60:,.0f} minutes" if seconds > 120 else f"{seconds:.0f} seconds",
                when,
            )

    def train(self, table: Dataset) -> Trained:
        classifier, data = self._untrained(), _dataset(table)
        with _explaining(f"{self.name} cannot learn from {table.name}"):
            interruptibly(lambda: classifier.build_classifier(data))
        return Trained(self.name, classifier)

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        return self.train(table.take(fold.train)).distributions(table.take(fold.test))

    def details(self, table: Dataset, folds: Sequence[Fold]) -> str:
        """Weka's own model, summary and confusion matrix, as the Explorer lays them out."""
        jvm.start()
        from weka.classifiers import Evaluation

        evaluation = Evaluation(_dataset(table))
        for fold in folds:
            training = table.take(fold.train)
            evaluation.jobject.setPriors(to_instances(training))
            trained = self.train(training)
            evaluation.test_model(trained.classifier, _dataset(table.take(fold.test)))
        if len(folds) > 1:
            trained = self.train(table)
        parts = (
            f"=== Classifier model ===\n\n{trained.description()}",
            evaluation.summary("=== Summary ===\n"),
            evaluation.class_details(),
            evaluation.matrix(),
        )
        return "\n\n".join(str(part).strip("\n") for part in parts)
