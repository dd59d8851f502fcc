"""The command-line options and error handling that both programs share. Light to import."""

import gc
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import click

from carddoor.config.places import Places
from carddoor.errors import Refusal

Command = TypeVar("Command", bound=Callable[..., Any])


def _remember(context: click.Context, parameter: click.Parameter, value: Path | None) -> None:
    # The option is taken before or after the command. What is typed beats the environment.
    typed = context.get_parameter_source(str(parameter.name)) is click.ParameterSource.COMMANDLINE
    if value is not None and (typed or context.parent is None):
        context.meta[f"carddoor.{parameter.name}"] = value


def place_options(command: Command) -> Command:
    """Adds --data-dir and --config. Read them with `chosen_places`."""
    for flag, variable, metavar, text in (
        ("--config", "CARDDOOR_CONFIG", "FILE", "Settings, if not carddoor.toml in --data-dir."),
        ("--data-dir", "CARDDOOR_DATA_DIR", "DIR", "The board's database, host keys and art."),
    ):
        command = click.option(
            flag,
            envvar=variable,
            show_envvar=True,
            type=click.Path(path_type=Path, readable=False),
            metavar=metavar,
            help=text,
            expose_value=False,
            is_eager=True,  # known even if another option is wrong
            callback=_remember,
        )(command)
    return command


def chosen_places() -> Places:
    meta = click.get_current_context().meta
    return Places.choose(meta.get("carddoor.data_dir"), meta.get("carddoor.config"))


def load(module: str) -> ModuleType:
    """Import a command's code. What that makes lives for ever, so the collector may skip it."""
    if module in sys.modules:
        return sys.modules[module]
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class GameChoice(click.Choice[str]):
    """An installed game. For one that failed to load, the answer is why."""

    def __init__(self, *others: str, shared: bool = False) -> None:
        """With `shared`, the games of shared tables are among the choices too."""
        catalog = load("carddoor.games.catalog")
        self._problems = catalog.PROBLEMS
        super().__init__(
            [*catalog.GAMES, *(catalog.TABLE_GAMES if shared else ()), *others],
            case_sensitive=False,
        )

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return "[GAME]" if isinstance(param, click.Argument) else "GAME"

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        problem = self._problems.get(str(value).lower())
        return str(problem or super().get_invalid_choice_message(value, ctx))

    def helping(self, text: str) -> str:
        return f"{text} GAME is one of: {', '.join(self.choices)}."


class Program(click.Group):
    """A refusal is its message on standard error and exit status 1, never a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if sys.platform == "win32":  # before any import of fcntl, termios or the like
            raise click.ClickException(
                "Card Door needs Linux or another Unix. On Windows, use WSL."
            )
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
