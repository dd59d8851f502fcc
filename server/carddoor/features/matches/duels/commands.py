"""`ssh HOST duel` and `ssh HOST challenge`."""

from functools import partial

from carddoor.app.caller import Caller
from carddoor.app.commands import (
    NotOffered,
    Verb,
    Visit,
    first_word,
)
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.duels import entrances, lists, offers
from carddoor.games.catalog import GAMES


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


def _has_duel_to_finish(key: str, why_not: str, tx: Transaction, caller: Caller) -> None:
    account_id = caller.account_id
    if not any(duel.game == key for duel in lists.to_play(tx, account_id, 0) if account_id):
        raise NotOffered(why_not)


DUEL = Verb("duel", "GAME [HANDLE]", "a live duel; or with --house LEVEL", partial(_duel, True))
CHALLENGE = Verb("challenge", "GAME [HANDLE]", "a duel by correspondence", partial(_duel, False))
