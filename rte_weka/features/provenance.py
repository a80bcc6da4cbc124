"""Whether datasets were made alike, and the signature that says how."""

from collections.abc import Mapping, Sequence

from rte_weka.data.dataset import Dataset
from rte_weka.features.recipe import SIGNED, Recipe, joined, listed, recipe_of
from rte_weka.support.errors import InputError
from rte_weka.support.names import VERSION

_OPTIONS = {"features": "--features", "parser": "--parser", "reading": "--verbs"}


def signature(provenance: Mapping[str, str], **more: object) -> str:
    """One line that says what produced a score."""
    parts = {"rte-weka": VERSION} | {key: provenance[key] for key in SIGNED if key in provenance}
    return "|".join(f"{key}:{value}" for key, value in (parts | more).items())


def _meaning(made: Mapping[str, str], key: str) -> object:
    """A column keeps its meaning through a new revision, and in other arithmetic."""
    if key == "features":
        return {revision.rpartition("-")[0] for revision in listed(made, key)}
    if key == "own":
        return [identity.partition("@")[0] for identity in listed(made, key)]
    return None if key in ("arithmetic", "language", "without") else made.get(key)


def _require_same_code(first: Dataset, second: Dataset) -> None:
    for both in zip(*(listed(data.provenance, "own") for data in (first, second)), strict=True):
        if len({identity for identity in both if "@" in identity}) > 1:
            raise InputError(
                f"The code of the feature {both[0].partition('@')[0]} differs between "
                f"{first.name} and {second.name}. Make both with one version of it."
            )


def shared_provenance(datasets: Sequence[Dataset]) -> dict[str, str]:
    """Refuses to mix values that different features, parsers, lexicons or models produced."""
    known = [data for data in datasets if data.provenance]
    for data in known[1:]:
        ours, theirs = known[0].provenance, data.provenance
        for key in (key for key in SIGNED if _meaning(ours, key) != _meaning(theirs, key)):
            raise InputError(
                f"{known[0].name} and {data.name} differ in {key}: {ours.get(key, 'default')} and "
                f"{theirs.get(key, 'default')}. Give both the same --features, --parser, --verbs, "
                "--stanza-model, --neural-model and --with-features."
            )
        _require_same_code(known[0], data)
    shared = {key: known[0].provenance.get(key, "") for key in ("rte-weka", *SIGNED) if known}
    for key in ("features", "arithmetic", "language", "without") if known else ():
        shared[key] = joined(dict.fromkeys(v for d in known for v in listed(d.provenance, key)))
    return {key: value for key, value in shared.items() if value}


def require_agreement(data: Dataset, asked: Recipe) -> None:
    """A recipe cannot change the features that a file already holds."""
    made = recipe_of(data)
    for setting, option in _OPTIONS.items() if made else ():
        is_known = setting == "features" or (data.provenance and asked.uses(setting))
        if is_known and getattr(made, setting) != getattr(asked, setting):
            raise InputError(
                f"{data.name} was made with another {option}. Drop the option, or make the file "
                "again with it."
            )
    model = data.provenance.get("model")
    if model and asked.neural_model and asked.provenance()["model"] != model:
        raise InputError(f"{data.name} was made with the model {model}. Drop --neural-model.")
