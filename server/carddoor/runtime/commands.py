"""What may follow `ssh HOST`: a place to go, or something to print."""

import json
import re
from dataclasses import replace
from functools import partial

from carddoor.app.accounts import links
from carddoor.app.caller import Caller
from carddoor.app.commands import (
    COMMANDS,
    Command,
    Download,
    Job,
    Printout,
    Verb,
    Visit,
    first_word,
    game_named,
)
from carddoor.app.flows import dealing, returning
from carddoor.app.services import Services
from carddoor.config.settings import Settings
from carddoor.domain.play import codes
from carddoor.domain.scores import standings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.reports import sheets
from carddoor.reports.rendering import plain
from carddoor.runtime import bulletin_command
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode
from carddoor.terminal.connection import Connection

LONGEST_COMMAND = 256

# A terminal sends this back as it was given it, in a bookmark. It is not for people to type.
_RESUME = re.compile(r"resume(?: (\d{1,18})(?: (\w+))?)?", re.ASCII)


def parse(typed: str, settings: Settings) -> Command:
    """Works out what a typed command asks for. Raises Refusal if it is not understood."""
    if len(typed) > LONGEST_COMMAND:
        raise Refusal(f"Unknown command: none is longer than {LONGEST_COMMAND} characters.")
    if command := _parse(typed, settings):
        return command
    raise Refusal(f'Unknown command "{printable(typed, 40)}".')


def _parse(typed: str, settings: Settings) -> Command | None:
    word, rest = first_word(typed)
    if word == "--json" and rest:
        return _parse(f"{rest} --json", settings)
    if word in VERBS:
        return VERBS[word].parse(rest, settings)
    if found := _RESUME.fullmatch(typed):
        game_id, code = int(found[1] or 0), found[2] or ""
        return Visit(errand=partial(returning.resume, game_id=game_id, code=code))
    if word in ("help", "--help", "-h") and rest.lower() in ("", "--json"):
        return Printout(lambda tx, _: help_lines(tx.settings))
    game = game_named(word, settings)
    return Visit(game) if not rest and (game or not word) else None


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
    cards = dealing.numbered_deal(game, deal) if deal else None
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


def _link(rest: str, settings: Settings) -> Job | None:
    async def link(services: Services, caller: Caller, _: Connection) -> list[str]:
        return [await links.sign_in_link(services, caller, caller.account_id)]

    return None if rest else Job(link)


def _bulletin(rest: str, settings: Settings) -> Download:
    return Download(partial(bulletin_command.answer, bulletin_command.parse(rest)))


_OWN = (
    Verb("text", "[GAME]", "the same as plain lines, for screen readers", _text),
    Verb(
        "practice",
        "GAME [DEAL]",
        "unscored; DEAL is a shared code, or a FreeCell number",
        _practice,
    ),
    Verb("scores", "[GAME|all] [--json]", "this month's top ten", _scores),
    Verb(
        "bulletin",
        bulletin_command.ARGUMENTS,
        "a bulletin, by --game, --kind and --format",
        _bulletin,
    ),
    Verb("link", "", "an address that signs a browser in", _link),
)
VERBS = {verb.word: verb for verb in (*_OWN, *COMMANDS)}
