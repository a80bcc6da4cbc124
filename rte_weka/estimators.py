"""scikit-learn estimators: pairs to features, and a classifier backed by Weka."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rte_weka.classifiers.base import require_two_classes
from rte_weka.classifiers.calibration import Calibrated
from rte_weka.classifiers.weka import WekaLearner
from rte_weka.data.dataset import Attribute, Dataset, Floats, nominal
from rte_weka.data.pairs import Pairs, from_rows
from rte_weka.features.extraction import extract, header
from rte_weka.features.reading import Reading
from rte_weka.features.sets import Recipe
from rte_weka.support.names import FeatureSetName, ParserName, VerbSource


class PairFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Rows of (text, hypothesis), or a data frame of those two columns, to a feature matrix."""

    def __init__(
        self,
        features: FeatureSetName = "paper",
        parser: ParserName = "stanford",
        verbs: VerbSource = "verbocean",
        stanza_model: str | None = None,
        neural_model: str | None = None,
    ) -> None:
        self.features = features
        self.parser = parser
        self.verbs = verbs
        self.stanza_model = stanza_model
        self.neural_model = neural_model

    def _recipe(self) -> Recipe:
        reading = Reading(verbs=self.verbs)
        return Recipe(
            self.features, self.parser, reading, False, self.stanza_model, self.neural_model
        )

    def fit(self, X: Any, y: Any = None) -> Self:
        self._recipe()
        return self

    def transform(self, X: Any) -> Floats:
        return extract(X if isinstance(X, Pairs) else from_rows(X), self._recipe()).values[:, :-1]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array([attribute.name for attribute in header(self._recipe())[:-1]], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags


class WekaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any Weka classifier: nb, smo, j48, logistic, ridge, or a class with its options.

    With `nominal_binaries`, a column of only 0 and 1 is nominal, as in rte-weka's ARFF files.
    """

    def __init__(self, classifier: str = "j48", nominal_binaries: bool = True) -> None:
        self.classifier = classifier
        self.nominal_binaries = nominal_binaries

    def _table(self, X: Floats, labels: Any = np.nan) -> Dataset:
        values = np.column_stack([X, np.broadcast_to(labels, len(X))])
        binary = np.flatnonzero(self.binary_)
        values[:, binary] = values[:, binary].clip(0, 1).round()
        features = [
            nominal(f"x{i}", "01") if b else Attribute(f"x{i}") for i, b in enumerate(self.binary_)
        ]
        return Dataset("X", (*features, nominal("y", list(map(str, self.classes_[::-1])))), values)

    def _rows(self, X: Any) -> Dataset:
        check_is_fitted(self)
        return self._table(
            validate_data(self, X, reset=False, dtype=np.float64, ensure_all_finite="allow-nan")
        )

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.binary_ = ((X == 0) | (X == 1) | np.isnan(X)).all(axis=0) & self.nominal_binaries
        self.learner_ = WekaLearner.named(self.classifier)
        # Weka's classes run in reverse, so that True comes first and wins ties, as in `eval`.
        self.table_ = self._table(X, len(self.classes_) - 1 - codes)
        require_two_classes(self.table_, "y")
        self._fitted = Calibrated(self.learner_, self.table_)
        return self

    @cached_property
    def _fitted(self) -> Calibrated:
        """After unpickling, the stored table is fitted again."""
        return Calibrated(self.learner_, self.table_)

    def predict(self, X: Any) -> Any:
        rows = self._rows(X)
        return self.classes_[::-1][self._fitted.labels(rows)]

    def predict_proba(self, X: Any) -> Floats:
        rows = self._rows(X)
        return self._fitted.classify(rows, self._fitted.own_sharpness)[1][:, ::-1]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_fitted"}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
