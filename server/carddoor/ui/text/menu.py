"""The main menu, with the keys of the full screen's."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from carddoor.app import manual, remarks
from carddoor.app.session import Session
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Mode
from carddoor.ui.text import account, company, dealing, options, scores
from carddoor.ui.text.talk import GAME_KEYS, Talk, listed

AT_THE_MENU = "At the menu"

_GOODBYE = ("q", "x", "quit")
_ALIASES = {"v": "s", "?": "h", "help": "h"}


class Entry(NamedTuple):
    label: str
    go: Callable[[Talk], Awaitable[None]]
    doing: str = AT_THE_MENU


async def run(talk: Talk) -> None:
    """Until the caller says goodbye, or leaves text mode."""
    session = talk.session
    with session.doing(AT_THE_MENU):
        await _read_out(talk)
        while session.text_mode and (key := await talk.command("Menu")) not in _GOODBYE:
            was_guest = not session.player
            if entry := _entries(session).get(_ALIASES.get(key, key)):
                with talk.refusals(), session.doing(entry.doing):
                    await entry.go(talk)
            elif key:
                talk.say("That is not on the menu.")
            if not key or (was_guest and session.player):
                await _read_out(talk)
            elif session.text_mode:
                talk.say("Main menu. Enter lists it, Q says goodbye.")


def _entries(session: Session) -> dict[str, Entry]:
    entries = {
        key: Entry(game.title, partial(dealing.play, game=game)) for key, game in GAME_KEYS.items()
    } | {
        "d": Entry("daily deal", dealing.daily_deal),
        "p": Entry("practice", dealing.practise),
        "l": Entry("learn a game", dealing.learn),
        "m": Entry("make up a day", dealing.make_up),
        "s": Entry("scores", scores.browse, "Reading the scores"),
        "g": Entry("my games", scores.my_games, "Going over old games"),
        "w": Entry("who is on", company.who_is_on),
        "a": Entry("account", account.manage),
        "j": Entry("join, or sign in", account.join, "Signing up"),
        "o": Entry("options", options.adjust),
        "h": Entry("help", _help, "Reading the help"),
    }
    del entries["j" if session.player else "a"]
    return entries


async def _read_out(talk: Talk) -> None:
    session = talk.session
    labels = {key: entry.label for key, entry in _entries(session).items()} | {"q": "goodbye"}
    if not session.player:
        labels = {key: label for key, label in labels.items() if key not in "dmg"}
    with talk.refusals():
        await session.refresh_overviews()
        until = f" This call ends at {session.time_out:%H:%M}." if session.time_out else ""
        talk.say(f"Main menu. It is {session.now:%H:%M} on {words.day(session.today)}.{until}")
        for key, game in GAME_KEYS.items():
            talk.say(f"{key.upper()}: {labels.pop(key)}. {_status(talk, game)}")
        talk.say(*listed(labels))
        if unknown := [game.title for game in remarks.games_to_learn(session)]:
            talk.say(f"New to {words.series(unknown, 'or')}? L plays a short guided hand.")


def _status(talk: Talk, game: AnySpec) -> str:
    session, overview = talk.session, talk.session.overviews[game.key]
    own, leader = overview.progress, overview.leader
    leads = f"{leader.user} leads with {leader.points:,}." if leader else None
    if not own:
        return words.sentences("Practice, as a guest.", leads)
    left = f"{remarks.games_left(game, own.allowance, session.today)}."
    return words.sentences(
        f"You have a {game.unit} in progress." if Mode.SCORED in overview.open_modes else None,
        left if own.allowance.left else dealing.out_of_games(talk, game),
        f"You are rank {own.rank:,} with {words.points(own.season_points)}." if own.rank else None,
        leads if own.rank != 1 else None,
    )


async def _help(talk: Talk) -> None:
    talk.say("Type a letter, then Enter. Ctrl-C hangs up from anywhere, and keeps your game.")
    choices = {key: f"how to play {game.title}" for key, game in GAME_KEYS.items()}
    choices["a"] = "about this board and its scores"
    key = await talk.choose("Help", choices)
    while key:
        if game := GAME_KEYS.get(key):
            talk.say(*game.help, game.narrator.keys)
        else:
            talk.say(*manual.BOARD)
        key = await talk.choose("Help", choices, read_out=False)
