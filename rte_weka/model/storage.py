"""The model file: a zip of `model.json` and `training.arff`. Nothing in it is ever run."""

import io
import zipfile
import zlib
from dataclasses import replace
from typing import Annotated

import msgspec

from rte_weka.classifiers.safe_options import require_safe
from rte_weka.classifiers.weka import WekaLearner
from rte_weka.data.arff import exact_arff, from_arff
from rte_weka.model.model import Model
from rte_weka.support.errors import InputError
from rte_weka.support.files import MAX_FILE_BYTES, StrPath, read_bytes, write_atomically

FORMAT_VERSION = 1
_SERIALISED_JAVA = b"\xac\xed"


class _Version(msgspec.Struct):
    format_version: int


class _Manifest(_Version):
    provenance: dict[str, str]
    classifier: str
    command: str
    positive: str
    sharpness: Annotated[float, msgspec.Meta(gt=0, le=10)]
    fingerprints: list[str]


def save_model(model: Model, path: StrPath) -> None:
    require_safe(model.learner.command, str(path))
    manifest = _Manifest(
        FORMAT_VERSION,
        dict(model.table.provenance),
        model.learner.name,
        model.learner.command,
        model.positive,
        model.sharpness,
        list(model.fingerprints),
    )
    members = {
        "model.json": msgspec.json.format(msgspec.json.encode(manifest)),
        "training.arff": exact_arff(model.table).encode(),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same model gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    write_atomically(path, packed.getvalue())


def _unpack(data: bytes, path: StrPath) -> tuple[_Manifest, str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"{path} unpacks to over the limit of 1 GiB. Train on fewer pairs.")
        manifest = archive.read("model.json")
        if (
            version := msgspec.json.decode(manifest, type=_Version).format_version
        ) > FORMAT_VERSION:
            raise InputError(
                f"{path} has format version {version}, which is newer than this "
                "rte-weka. Upgrade it."
            )
        return msgspec.json.decode(manifest, type=_Manifest), archive.read("training.arff").decode()


def load_model(path: StrPath) -> Model:
    data = read_bytes(path)
    if data.startswith(_SERIALISED_JAVA):
        raise InputError(
            f"{path} is one of Weka's own model files, which can run code when opened. "
            "Give the file that `rte-weka train -o` wrote."
        )
    damaged = InputError(
        f"{path} is damaged, or is no rte-weka model. Copy it again, or run `rte-weka train`."
    )
    try:
        manifest, arff = _unpack(data, path)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        EOFError,
        RuntimeError,
        msgspec.DecodeError,
    ) as error:
        raise damaged from error
    require_safe(manifest.command, str(path))
    table = replace(from_arff(arff, str(path)), provenance=manifest.provenance)
    if manifest.positive not in table.classes:
        raise damaged
    learner = WekaLearner(manifest.classifier, manifest.command)
    return Model(table, learner, manifest.positive, manifest.sharpness, manifest.fingerprints)


def save_weka_model(model: Model, path: StrPath) -> None:
    """A serialised classifier with its header, as the Explorer's "Load model" expects."""
    write_atomically(path, model.classifier.trained.serialised())
