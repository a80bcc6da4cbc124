"""Reading users' files, and writing ours atomically."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import TypeAlias

from rte_weka.support.errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]
Content: TypeAlias = bytes | mmap

MAX_FILE_BYTES = 1 << 30


def read_content(path: StrPath, mapped_above: int) -> Content:
    """A file's bytes. Those of a file over the given size are mapped, which saves copying them."""
    try:
        if (size := Path(path).stat().st_size) > MAX_FILE_BYTES:
            raise InputError(f"{path} is over the limit of 1 GiB. Split it into smaller files.")
        with Path(path).open("rb") as file:
            if size > mapped_above:
                with suppress(OSError):  # not every file system can
                    return mmap(file.fileno(), 0, access=ACCESS_READ)
            return file.read()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_bytes(path: StrPath) -> bytes:
    return bytes(read_content(path, MAX_FILE_BYTES))


def decode(data: Content, name: str) -> str:
    """The text of a file saved as Unicode or Windows-1252, without its BOM."""
    from bs4.dammit import UnicodeDammit

    if not data:
        raise InputError(f"{name} is empty. Give a file that has data in it.")
    decoded = UnicodeDammit(bytes(data), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise InputError(f"{name} is not text in a known encoding. Save it as UTF-8.")
    return text


def read_text(path: StrPath) -> str:
    return decode(read_bytes(path), str(path))


def check_output(output: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse, before any long work, an output that cannot be written or is also an input."""
    target = Path(output)
    if target.is_dir():
        raise InputError(f"{output} is a folder. Name a file to write.")
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise InputError(f"Cannot write {output}: its folder is missing or read-only.")
    if target.exists() and any(Path(path).exists() and target.samefile(path) for path in inputs):
        raise InputError(f"{output} is also an input. Choose another name for the output.")


@contextmanager
def atomic_path(path: StrPath) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block succeeds."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not a regular file. Name a file to write.")
    temporary = target.with_name(f".rte-weka-{secrets.token_hex(6)}.part")
    try:
        yield temporary
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: StrPath, content: str | bytes) -> None:
    try:
        with atomic_path(path) as temporary:
            temporary.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


@cache
def _file_digest(path: Path, size: int, modified: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def digest_of(paths: Iterable[Path]) -> str:
    """A short digest of the contents of some files, such as a model's."""
    states = [(path, path.stat()) for path in sorted(paths)]
    parts = (_file_digest(path, state.st_size, state.st_mtime_ns) for path, state in states)
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]
