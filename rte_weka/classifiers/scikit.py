"""scikit-learn's closest twins of Weka's classifiers, and its usual baselines."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rte_weka.classifiers.base import Fold, require_two_classes
from rte_weka.classifiers.weka import GAMMA
from rte_weka.data.dataset import Attribute, Dataset, Floats, Indices
from rte_weka.support.errors import InputError

_PRUNING = 0.01  # agrees most with J48 in cross-validation on the development sets


def _without_gaps(table: Dataset, fold: Fold) -> Floats:
    """The features, with a missing value as the training mean or mode, as in Weka's SMO."""
    values = table.values[:, :-1].copy()
    for column in np.flatnonzero(np.isnan(values).any(axis=0)):
        cells = values[:, column]
        known = cells[fold.train][~np.isnan(cells[fold.train])]
        if table.features[column].values:
            cells[np.isnan(cells)] = np.bincount(known.astype(int), minlength=1).argmax()
        else:
            cells[np.isnan(cells)] = known.mean() if len(known) else 0
    return values


def _one_hot(values: Floats, features: tuple[Attribute, ...]) -> Floats:
    """As Weka's NominalToBinary: two values stay one column."""
    return np.column_stack(
        [
            column[:, None] == np.arange(len(feature.values)) if len(feature.values) > 2 else column
            for column, feature in zip(values.T, features, strict=True)
        ]
    ).astype(np.float64)


class _MixedNaiveBayes:
    """A Gaussian for each numeric feature, times a table for each nominal one."""

    def __init__(self, features: tuple[Attribute, ...]) -> None:
        self._sizes = np.array([len(feature.values) for feature in features])

    def fit(self, values: Floats, labels: Indices, sample_weight: Floats | None = None) -> None:
        from sklearn.naive_bayes import CategoricalNB, GaussianNB

        self.classes_, counts = np.unique(labels, return_counts=True)
        if sample_weight is not None:
            counts = np.bincount(labels, sample_weight)[self.classes_]
        self._log_prior = np.log(counts + 1)
        flat = np.full(len(counts), 1 / len(counts))  # the prior is counted once, above
        numeric, nominal = (self._sizes == 0) & (np.ptp(values, axis=0) > 0), self._sizes > 0
        # Weka rounds a numeric feature to the mean gap between its training values.
        gaps = [np.ptp(column) / max(len(np.unique(column)) - 1, 1) for column in values.T]
        self._steps = np.where(numeric, gaps, 1)
        values = self._rounded(values)
        parts = (
            (numeric, GaussianNB(priors=flat)),
            (nominal, CategoricalNB(class_prior=flat, min_categories=self._sizes[nominal])),
        )
        self._parts = [
            (columns, model.fit(values[:, columns], labels, sample_weight))
            for columns, model in parts
            if columns.any()
        ]

    def _rounded(self, values: Floats) -> Floats:
        rounded: Floats = np.rint(values / self._steps) * self._steps
        return rounded

    def predict(self, values: Floats) -> Any:
        values = self._rounded(values)
        joint = np.tile(self._log_prior, (len(values), 1))
        for columns, model in self._parts:
            joint += model.predict_joint_log_proba(values[:, columns])
        return self.classes_[joint.argmax(axis=1)]


TWINS = {"sklearn-nb": "nb", "sklearn-svc": "smo", "sklearn-tree": "j48"}
SCIKIT_SYSTEMS = (*TWINS, "logistic-regression", "random-forest", "gradient-boosting", "majority")


def _untrained(name: str, features: tuple[Attribute, ...]) -> Any:
    from sklearn import dummy, ensemble, linear_model, pipeline, preprocessing, svm, tree

    return {
        "sklearn-nb": _MixedNaiveBayes(features),
        "sklearn-svc": pipeline.make_pipeline(
            preprocessing.MinMaxScaler(), svm.SVC(C=1, gamma=GAMMA)
        ),
        "sklearn-tree": tree.DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, ccp_alpha=_PRUNING, random_state=1
        ),
        "logistic-regression": pipeline.make_pipeline(
            preprocessing.StandardScaler(), linear_model.LogisticRegression(max_iter=1000)
        ),
        "random-forest": ensemble.RandomForestClassifier(random_state=1),
        "gradient-boosting": ensemble.GradientBoostingClassifier(random_state=1),
        "majority": dummy.DummyClassifier(),
    }[name]


@dataclass(frozen=True)
class ScikitLearner:
    name: str
    library = "scikit-learn"

    def __post_init__(self) -> None:
        _untrained(self.name, ())  # import now: not in several threads at once, nor on the clock

    def distributions(self, table: Dataset, fold: Fold) -> Floats:
        if not table.features or any(feature.kind == "string" for feature in table.features):
            raise InputError("scikit-learn needs features, and none may be a string.")
        require_two_classes(table.take(fold.train), "A training fold")
        values, model = _without_gaps(table, fold), _untrained(self.name, table.features)
        if not isinstance(model, _MixedNaiveBayes):
            values = _one_hot(values, table.features)
        step = f"{model.steps[-1][0]}__" if hasattr(model, "steps") else ""
        weights = (
            {} if table.weights is None else {f"{step}sample_weight": table.weights[fold.train]}
        )
        try:
            model.fit(values[fold.train], table.labels[fold.train].astype(np.intp), **weights)
            predicted = model.predict(values[fold.test])
        except ValueError as error:
            raise InputError(
                f"scikit-learn refused the data: {str(error).splitlines()[0]}"
            ) from error
        one_hot: Floats = np.eye(len(table.classes))[predicted]
        return one_hot
