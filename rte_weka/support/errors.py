"""The errors that a user can act on. Each message gives the cause and the remedy."""


class RteWekaError(Exception):
    """Base of every error that rte-weka raises on purpose."""


class InputError(RteWekaError, ValueError):
    """A file, text or option cannot be used as given."""


class TextError(InputError):
    """One text cannot be processed. Callers that know where it came from add the place."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        self.text = text


class ResourceError(RteWekaError):
    """A corpus, lexicon or model cannot be had."""


class SetupError(RteWekaError):
    """Java or an optional extra is missing or unusable."""
