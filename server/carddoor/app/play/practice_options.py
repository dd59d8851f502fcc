"""A player may choose some of a game's options for their own practice, such as Klondike's draw."""

from carddoor.app.session import Session
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec, Option
from carddoor.sdk.options import Value


def _stored_as(game: AnySpec, option: Option, value: Value) -> str:
    return f"{game.key}.{option.name}={value}"


def value_of(session: Session, game: AnySpec, option: Option) -> Value:
    """Gives the player's choice, or the board's setting until they have made one."""
    stored = session.preferences.practice_options if option.label else ()
    own = (value for value in option.choices if _stored_as(game, option, value) in stored)
    return next(own, session.settings.for_game(game.key).options[option.name])


def rules(session: Session, game: AnySpec) -> AnySpec:
    latest = GAMES[game.key]
    chosen = {option.name: value_of(session, game, option) for option in game.options}
    return latest.under(latest.version, chosen)


async def choose_next(session: Session, game: AnySpec, option: Option) -> None:
    choices = option.choices
    value = choices[(choices.index(value_of(session, game, option)) + 1) % len(choices)]
    others = {*session.preferences.practice_options} - {
        _stored_as(game, option, each) for each in choices
    }
    await session.prefer(practice_options=tuple(sorted({*others, _stored_as(game, option, value)})))
