"""What all commands share: groups of options, printing, and errors as one message."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import typer

from rte_weka.support.errors import RteWekaError
from rte_weka.support.names import Format

if TYPE_CHECKING:
    from rte_weka.render.table import Table

_INTERRUPTED = 130


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def _as_command(function: Callable[..., None]) -> Callable[..., None]:
    """A parameter that is a dataclass stands for all of its fields, as options."""
    parameters = inspect.signature(function).parameters.values()
    groups: dict[str, Any] = {
        p.name: p.annotation for p in parameters if dataclasses.is_dataclass(p.annotation)
    }
    flat = [p for p in parameters if p.name not in groups]
    flat += [p for group in groups.values() for p in inspect.signature(group).parameters.values()]

    @wraps(function)
    def command(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{f.name: given.pop(f.name) for f in dataclasses.fields(group)})
        try:
            function(**given)
        except BrokenPipeError:
            raise
        except Exception as error:
            if isinstance(error, MemoryError) or type(error).__name__.endswith("OutOfMemoryError"):
                reason = "Out of memory. Use a smaller input, or raise RTE_WEKA_HEAP (such as 8g)."
            elif isinstance(error, RteWekaError | OSError):
                reason = str(error)
            else:
                raise
            typer.echo(f"Error: {reason}", err=True)
            raise typer.Exit(1) from error
        except KeyboardInterrupt:
            typer.echo(
                "\nInterrupted. Finished parses and scores are kept for the next run.", err=True
            )
            raise typer.Exit(_INTERRUPTED) from None

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
    command.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return command


def add_commands(app: typer.Typer, commands: Mapping[str, Callable[..., None]]) -> None:
    for name, function in commands.items():
        app.command(name)(_as_command(function))


def show(
    style: Format,
    document: Callable[[], Any],
    grids: Callable[[], Sequence["Table"]],
    signature: str = "",
) -> None:
    from rte_weka.render.table import render, to_json

    typer.echo(to_json(document()) if style == "json" else render(grids(), style, signature))
