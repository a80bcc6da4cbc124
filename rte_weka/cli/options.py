"""Options that several commands take."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from typer import Argument, Option

from rte_weka.support.errors import InputError
from rte_weka.support.names import FeatureSetName, Format, ParserName, VerbSource

if TYPE_CHECKING:
    from rte_weka.data.dataset import Dataset
    from rte_weka.data.layout import Layout
    from rte_weka.evaluation.trials import Division
    from rte_weka.features.sets import Recipe

SOURCE_HELP = "A pair file, an ARFF file, - for standard input, or rte1-dev ... rte3-test."
CLASSIFIER_HELP = (
    "nb, smo, j48, logistic, ridge, or a Weka class with options as the Explorer copies it."
)

SourceArgument: TypeAlias = Annotated[str, Argument(metavar="SOURCE", help=SOURCE_HELP)]
TableFormat: TypeAlias = Annotated[Format, Option("--format", help="How to print the result.")]
PlainFormat: TypeAlias = Annotated[
    Literal["table", "json"], Option("--format", help="How to print the result.")
]
TaskLabel: TypeAlias = Annotated[
    bool, Option("--task-label", help="Add each pair's task as a feature.")
]
Column: TypeAlias = Annotated[
    str | None, Option(metavar="COLUMN", help="Its name, or number from 1.")
]


NeuralModelName: TypeAlias = Annotated[
    str | None,
    Option(
        metavar="MODEL",
        help="An entailment model: a folder, or Hugging Face's OWNER/NAME[@REVISION].",
    ),
]
HtmlFile: TypeAlias = Annotated[Path | None, Option(help="Also write a self-contained page.")]


@dataclass(frozen=True)
class ParserOptions:
    parser: Annotated[ParserName | None, Option(help="The parser.  [default: stanford]")] = None
    stanza_model: Annotated[
        str | None, Option(metavar="FOLDER", help="Stanza's models, in place of a download.")
    ] = None


@dataclass(frozen=True)
class RecipeOptions(ParserOptions):
    features: Annotated[FeatureSetName | None, Option(help="The feature set.")] = None
    verbs: Annotated[VerbSource | None, Option(help="Verb relations.  [default: verbocean]")] = None
    neural_model: NeuralModelName = None

    def recipe(
        self,
        task_label: bool = False,
        features: FeatureSetName = "paper",
        made: "Dataset | None" = None,
    ) -> "Recipe":
        """What the options leave open comes from the table `made`, or else from the defaults."""
        from rte_weka.features.sets import Recipe
        from rte_weka.features.sources import recipe_of

        base = (made and recipe_of(made)) or Recipe(features, task_label=task_label)
        return replace(
            base,
            features=self.features or base.features,
            parser=self.parser or base.parser,
            reading=replace(base.reading, verbs=self.verbs or base.reading.verbs),
            stanza_model=self.stanza_model,
            neural_model=self.neural_model or base.neural_model,
        )

    def require_agreement(self, made: "Dataset") -> None:
        """An option cannot change features that a file already holds."""
        from rte_weka.features.sources import recipe_of

        if (base := recipe_of(made)) and (asked := self.recipe(made=made)):
            for option in ("features", "parser", "reading"):
                if getattr(base, option) != getattr(asked, option):
                    raise InputError(
                        f"{made.name} was made with another "
                        f"--{option.replace('reading', 'verbs')}. "
                        "Drop the option, or make the file again with it."
                    )


@dataclass(frozen=True)
class LayoutOptions:
    text_column: Column = None
    hypothesis_column: Column = None
    label_column: Annotated[str | None, Option(metavar="COLUMN", help="Likewise, or none.")] = None
    id_column: Column = None
    true_label: Annotated[
        str | None, Option(metavar="VALUE", help="The label that means entailment.")
    ] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of an xlsx file.")] = None

    def layout(self) -> "Layout":
        from rte_weka.data.layout import Layout

        return Layout(**asdict(self))


@dataclass(frozen=True)
class TrialOptions:
    train: Annotated[str | None, Option(metavar="SOURCE", help=SOURCE_HELP)] = None
    test: Annotated[str | None, Option(metavar="SOURCE", help="Test on this source.")] = None
    split: Annotated[
        float | None, Option(help="Train on this percentage, and test on the rest.")
    ] = None
    folds: Annotated[int | None, Option(help="Cross-validate. Ten folds are the default.")] = None
    seed: Annotated[int | None, Option(help="The seed of Weka's shuffle.  [default: 1]")] = None

    def testing(self) -> "str | Division":
        from rte_weka.evaluation.trials import Division

        if sum(option is not None for option in (self.test, self.split, self.folds)) > 1:
            raise InputError("Choose only one of --test, --split and --folds.")
        if self.test is not None:
            return self.test
        return Division(
            self.split,
            10 if self.folds is None else self.folds,
            1 if self.seed is None else self.seed,
        )
