"""What may follow `ssh HOST`: a place to go, or something to print."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from carddoor.app.caller import Errand
from carddoor.app.flows import dealing
from carddoor.app.flows.duels import entrances
from carddoor.app.play import named_deals
from carddoor.config.settings import Settings
from carddoor.domain.play import codes
from carddoor.domain.presence import nodes
from carddoor.domain.scores import standings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.duels import lists, offers
from carddoor.features.talk import addressing, wall
from carddoor.games.catalog import GAMES, PROBLEMS, RESERVED_NAMES
from carddoor.plaintext import fit, printable
from carddoor.reports import sheets
from carddoor.reports.rendering import plain
from carddoor.runtime import bulletin_command
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode
from carddoor.terminal.profile import Profile

LONGEST_COMMAND = 256


class NotOffered(Refusal):
    """A visit's check has found that the board does not offer this caller the command."""


@dataclass(frozen=True)
class Visit:
    """It takes a node, and may follow `text`."""

    game: AnySpec | None = None
    errand: Errand | None = None  # in place of the game's table, or of the menu
    text_mode: bool = False
    # Given the caller's account, this may refuse the visit before it takes a node.
    check: Callable[[Transaction, int | None], object] | None = None


@dataclass(frozen=True)
class Printout:
    lines: Callable[[Transaction, int | None], list[str]]  # given the caller's account
    writes: bool = False


@dataclass(frozen=True)
class Download:
    file: Callable[[Transaction, Profile | None], bytes]  # given the caller's terminal, if any


class Verb(NamedTuple):
    arguments: str
    does: str
    # From the rest of the line as it was typed. None if that is not understood.
    parse: Callable[[str, Settings], Visit | Printout | Download | None]


def parse(typed: str, settings: Settings) -> Visit | Printout | Download:
    """Raises Refusal."""
    if len(typed) > LONGEST_COMMAND:
        raise Refusal(f"Unknown command: none is longer than {LONGEST_COMMAND} characters.")
    if command := _parse(typed, settings):
        return command
    raise Refusal(f'Unknown command "{printable(typed, 40)}".')


def _parse(typed: str, settings: Settings) -> Visit | Printout | Download | None:
    word, rest = first_word(typed)
    if word == "--json" and rest:
        return _parse(f"{rest} --json", settings)
    if word in VERBS:
        return VERBS[word].parse(rest, settings)
    if word in ("help", "--help", "-h") and rest.lower() in ("", "--json"):
        return Printout(lambda tx, _: help_lines(tx.settings))
    game = game_named(word, settings)
    return Visit(game) if not rest and (game or not word) else None


def first_word(typed: str) -> tuple[str, str]:
    """In lower case, and the rest as it was."""
    word, *rest = typed.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest).strip()


def game_named(word: str, settings: Settings) -> AnySpec | None:
    """Raises Refusal for one that is turned off, or failed to load."""
    is_game = word in GAMES or word in PROBLEMS.keys() - RESERVED_NAMES
    return settings.offered(word) if is_game else None


def help_lines(settings: Settings) -> list[str]:
    tables = {game.key: "straight to the table (use ssh -t)" for game in settings.games}
    usage = {"(none)": "the opening screens, then the menu", **tables}
    usage |= {f"{word} {verb.arguments}": verb.does for word, verb in VERBS.items()}
    widest = max(map(len, usage))
    return ["Commands:", *(f"  {form:<{widest}}  {does}" for form, does in usage.items())]


def _text(rest: str, settings: Settings) -> Visit | None:
    visit = _parse(rest, settings)
    return replace(visit, text_mode=True) if isinstance(visit, Visit) else None


def _practice(rest: str, settings: Settings) -> Visit | None:
    word, deal = first_word(rest)
    if not (game := game_named(word, settings)):
        return None
    if deal[:1].isalpha():  # as no number does
        errand = partial(dealing.practise_code, typed=deal)
        return Visit(game, errand, check=lambda tx, _: codes.find(tx, deal, game.key))
    cards = named_deals.read(game, deal) if deal else None
    return Visit(game, partial(dealing.play, game=game, mode=Mode.PRACTICE, cards=cards))


def _scores(rest: str, settings: Settings) -> Printout | None:
    words = rest.lower().replace("--game=", "--game ").split()
    match [word for word in words if word != "--json"]:
        case []:
            name = None
        case [name] | ["--game", name] if name == "all" or game_named(name, settings):
            pass
        case _:
            return None
    return Printout(partial(_top_ten, settings.games_named(name), "--json" in words))


def _top_ten(
    games: list[AnySpec], as_json: bool, tx: Transaction, account_id: int | None
) -> list[str]:
    if as_json:
        rows = [
            row.public() | {"game": game.key}
            for game in games
            for row in standings.of_month(tx, game.key, limit=10)
        ]
        return [json.dumps(rows)]
    tables = [plain.lines(sheets.gather(tx, game, viewer_id=account_id)) for game in games]
    return [line for table in tables for line in ["", *table]][1:]


def _listing(
    lines: Callable[[Transaction, bool], list[str]], rest: str, settings: Settings
) -> Printout | None:
    """A command whose only option is --json."""
    return Printout(lambda tx, _: lines(tx, bool(rest))) if rest.lower() in ("", "--json") else None


def _who(tx: Transaction, as_json: bool) -> list[str]:
    callers = nodes.who(tx)
    if as_json:
        return [json.dumps([caller.public() for caller in callers])]
    if not callers:
        return ["Nobody is on."]
    rows = [
        f"{each.node:>4}  {fit(each.user, 24)}  {each.doing}{each.origin.label}" for each in callers
    ]
    return [f"Node  {'Player':<24}  Doing", *rows]


def _wall(tx: Transaction, as_json: bool) -> list[str]:
    wall.check_open(tx)
    lines, zone = wall.latest(tx), tx.settings.zone
    if as_json:
        return [json.dumps([line.public() for line in lines])]
    said = [
        f"{each.at.astimezone(zone):%Y-%m-%d %H:%M}  {each.user}: {each.text}" for each in lines
    ]
    return said or ["Nothing is on the wall."]


def _say(rest: str, settings: Settings) -> Printout | None:
    def say(tx: Transaction, account_id: int | None) -> list[str]:
        reading = addressing.read(rest, addressing.Aim())
        if reading.verb in ("quiet", "help", "ignore", "unignore"):
            raise Refusal("That command is for the wall or a table. /wall TEXT says it to all.")
        sent = addressing.deliver(tx, account_id, rest, reading)
        return [f"Sent to {sent[0].to}."] if sent else []

    return Printout(say, writes=True) if rest else None


def _bulletin(rest: str, settings: Settings) -> Download:
    return Download(partial(bulletin_command.answer, bulletin_command.parse(rest)))


def _duel(live: bool, rest: str, settings: Settings) -> Visit:
    key, handle = first_word(rest)
    if not key:
        raise Refusal("Name the game of the duel.")
    check, house = None, None
    try:
        game = offers.check_game(settings, key)
    except Refusal as refusal:
        if key not in GAMES:
            raise
        game, check = GAMES[key], partial(_has_duel_to_finish, key, str(refusal))
    flag, level = first_word(handle.replace("=", " "))
    if flag == "--house":
        if not (live and game.house):
            raise Refusal(f"The house {'does not play ' + game.title if live else 'plays live'}.")
        if (house := level.lower()) not in game.house:
            raise Refusal(f"--house needs one of: {', '.join(game.house)}.")
    errand = partial(entrances.by_command, game, live, "" if house else handle, house)
    return Visit(None if check else game, errand, check=check)


def _has_duel_to_finish(key: str, why_not: str, tx: Transaction, account_id: int | None) -> None:
    if not any(duel.game == key for duel in lists.to_play(tx, account_id, 0) if account_id):
        raise NotOffered(why_not)


VERBS = {
    "duel": Verb("GAME [HANDLE]", "a live duel; or with --house LEVEL", partial(_duel, True)),
    "challenge": Verb("GAME [HANDLE]", "a duel by correspondence", partial(_duel, False)),
    "text": Verb("[GAME]", "the same as plain lines, for screen readers", _text),
    "practice": Verb(
        "GAME [DEAL]", "unscored; DEAL is a shared code, or a FreeCell number", _practice
    ),
    "scores": Verb("[GAME|all] [--json]", "this month's top ten", _scores),
    "bulletin": Verb(
        bulletin_command.ARGUMENTS, "a bulletin, by --game, --kind and --format", _bulletin
    ),
    "who": Verb("[--json]", "who is on", partial(_listing, _who)),
    "wall": Verb("[--json]", "read the wall", partial(_listing, _wall)),
    "say": Verb("TEXT", "write on the wall", _say),
}
