"""What may follow `ssh HOST`: a place to go, or something to print."""

import json
from dataclasses import dataclass

from carddoor.config.settings import Settings
from carddoor.domain.presence import nodes
from carddoor.domain.scores import standings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES, PROBLEMS, RESERVED_NAMES
from carddoor.plaintext import fit, printable
from carddoor.reports import plain, sheets

LONGEST_COMMAND = 200

USAGE = {
    "text [GAME]": "the same as plain lines, for screen readers",
    "scores [GAME|all] [--json]": "this month's top ten",
    "who [--json]": "who is on",
}


@dataclass(frozen=True)
class Command:
    printing: str | None = None  # scores, who or help; None is a visit
    game: str | None = None  # for scores, it may be "all"
    text_mode: bool = False
    as_json: bool = False


def help_lines(settings: Settings) -> list[str]:
    tables = {game.key: "straight to the table (use ssh -t)" for game in settings.games}
    usage = {"(none)": "the opening screens, then the menu", **tables, **USAGE}
    widest = max(map(len, usage))
    return ["Commands:", *(f"  {form:<{widest}}  {does}" for form, does in usage.items())]


def parse(typed: str, settings: Settings) -> Command:
    """Raises Refusal."""
    words = typed[: LONGEST_COMMAND + 1].lower().replace("--game=", "--game ").split()
    as_json, words = "--json" in words, [word for word in words if word != "--json"]
    game = None
    if words and (words[-1] in GAMES or words[-1] in PROBLEMS.keys() - RESERVED_NAMES):
        game = settings.offered(words.pop()).key
    if len(typed) <= LONGEST_COMMAND:
        match words, game:
            case ([] | ["text"], _) if not as_json:
                return Command(None, game, text_mode=bool(words))
            case (["scores"], _) | (["who"], None):
                return Command(words[0], game, as_json=as_json)
            case ["scores", "--game"], _ if game:
                return Command("scores", game, as_json=as_json)
            case ["scores", "all"] | ["scores", "--game", "all"], None:
                return Command("scores", "all", as_json=as_json)
            case ["help" | "--help" | "-h"], None:
                return Command("help")
    raise Refusal(f'Unknown command "{printable(typed, 40)}".')


def answer(tx: Transaction, command: Command, account_id: int | None) -> list[str]:
    if command.printing == "scores":
        return _scores(tx, command, account_id)
    return _who(tx, command) if command.printing == "who" else help_lines(tx.settings)


def _scores(tx: Transaction, command: Command, account_id: int | None) -> list[str]:
    games = tx.settings.games_named(command.game)
    if command.as_json:
        rows = [
            row.public() | {"game": game.key}
            for game in games
            for row in standings.of_month(tx, game.key, limit=10)
        ]
        return [json.dumps(rows)]
    tables = [plain.lines(sheets.gather(tx, game, viewer_id=account_id)) for game in games]
    return [line for table in tables for line in ["", *table]][1:]


def _who(tx: Transaction, command: Command) -> list[str]:
    callers = nodes.who(tx)
    if command.as_json:
        return [json.dumps([caller.public() for caller in callers])]
    if not callers:
        return ["Nobody is on."]
    rows = [
        f"{each.node:>4}  {fit(each.user, 24)}  {each.doing}{each.origin.label}" for each in callers
    ]
    return [f"Node  {'Player':<24}  Doing", *rows]
