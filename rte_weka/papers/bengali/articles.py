"""A folder of topics, each with articles as saved HTML, plain text or JSON."""

import json
import warnings
from dataclasses import dataclass
from pathlib import Path

from rte_weka.languages.known import is_in_another_script
from rte_weka.languages.text import sentences, words
from rte_weka.support.errors import InputError
from rte_weka.support.files import read_bytes, read_text

MAX_ARTICLE_BYTES = 20_000_000
MAX_SENTENCE_WORDS = 500

_BODY_KEYS = ("body", "text", "content", "article", "articlebody", "maintext")
_FEWEST_PAGE_WORDS = 20  # with fewer, an extractor has found a caption or a menu


@dataclass(frozen=True)
class Article:
    name: str
    sentences: list[str]


def _from_html(path: Path) -> str:
    with warnings.catch_warnings(action="ignore"):  # it warns that SOCKS proxies are unavailable
        import trafilatura

    # Favouring precision keeps a page's menus and related links from passing for its article.
    text = trafilatura.extract(
        read_bytes(path), favor_precision=True, include_comments=False, include_tables=False
    )
    if len(words(text or "")) < _FEWEST_PAGE_WORDS:
        raise InputError(f"{path} is a page with no article in it. Save the article's own page.")
    return str(text)


def _from_json(path: Path) -> str:
    try:
        document = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}. Correct it there.") from error
    fields = (
        {key.lower(): value for key, value in document.items()}
        if isinstance(document, dict)
        else {}
    )
    body = next((fields[key] for key in _BODY_KEYS if key in fields), None)
    parts = [fields.get("title") or "", *(body if isinstance(body, list) else [body])]
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f'{path} has no text under "body". Give one object for each article.')
    # A title with no body is an empty article. Half of a broken emoji cannot be written out.
    return (
        "\n".join(parts).encode(errors="replace").decode() if any(map(str.strip, parts[1:])) else ""
    )


_READERS = {
    ".html": _from_html,
    ".htm": _from_html,
    ".xhtml": _from_html,
    ".json": _from_json,
    ".txt": read_text,
    ".text": read_text,
}


def read_article(path: Path) -> Article:
    if not (reader := _READERS.get(path.suffix.lower())):
        raise InputError(f"{path} is not .html, .txt or .json. Save it as one of those.")
    if path.stat().st_size > MAX_ARTICLE_BYTES:
        raise InputError(f"{path} is over the limit of 20 MB for an article. Split it.")
    text = reader(path)
    if not (found := sentences(text)):
        raise InputError(f"{path} is an empty article. Save it again.")
    if is_in_another_script(text):
        raise InputError(f"{path} is in neither Bengali nor English. Translate it.")
    if any(len(sentence.split()) > MAX_SENTENCE_WORDS for sentence in found):
        raise InputError(f"{path} has a sentence of over {MAX_SENTENCE_WORDS} words. Punctuate it.")
    return Article(path.name, found)


def topic_files(folder: Path) -> dict[str, list[Path]]:
    """Each subfolder is a topic. Articles lying in the folder itself are one more."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give one with a subfolder for each topic.")

    def visible(place: Path) -> list[Path]:
        # A browser saves a page's images and scripts in NAME_files.
        return sorted(
            p
            for p in place.iterdir()
            if not p.name.startswith(".") and not p.name.endswith("_files")
        )

    places = {place.name: place for place in visible(folder) if place.is_dir()}
    topics = {
        name: [path for path in visible(place) if path.is_file()] for name, place in places.items()
    }
    loose = [path for path in visible(folder) if path.is_file()]
    return topics | ({".": loose} if loose else {})
