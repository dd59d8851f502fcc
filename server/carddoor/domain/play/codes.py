"""A deal code names the cards of a finished game, so that anybody can practise them."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import select

from carddoor.domain.play import records, sealing
from carddoor.domain.play.records import Record
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.catalog import title_of
from carddoor.plaintext import printable
from carddoor.store.schema import Account, DealCode, Mode

# No vowels, so no words; and nothing that is misread as something else. A letter comes first,
# since a number names a numbered deal. That makes 52 bits.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
SIGNS = _LETTERS + "23456789"
LENGTH = 11


class Sealed(Refusal):
    """The code is a real one, but its daily deal is still being played."""


class Shared(NamedTuple):
    record: Record
    code: str
    is_sealed: bool


class Rival(NamedTuple):
    """This is the score to beat on a shared deal, with the name of whoever made it."""

    code: str
    name: str
    score: int


class Found(NamedTuple):
    game: str
    deal: Deal
    rival: Rival | None


def share(tx: Transaction, game_id: int, account_id: int | None, most: int) -> Shared:
    """Returns the code that stands for a finished game's deal and this player's score on it.

    Codes are kept for ever and practice is unlimited, so a player can make only `most` in a day.
    All guests count as one player.
    """
    record = records.get(tx, game_id)
    if not record.finished:
        raise Refusal("That game is not finished.")
    why_sealed = sealing.why_not_replay(tx, record)
    if why_sealed and record.match_id:  # its score, too, is kept from others
        raise Refusal(why_sealed)
    result = {
        "game": record.game,
        "cards": record.cards,
        "made_by": account_id or 0,
        "score": None if record.voided else record.score,
    }
    code = tx.value(select(DealCode.code).filter_by(**result).limit(1))
    return Shared(record, code or _make(tx, record, result, most), bool(why_sealed))


def _make(tx: Transaction, record: Record, result: dict[str, Any], most: int) -> str:
    if tx.count(DealCode.made_on == tx.today, DealCode.made_by == result["made_by"]) >= most:
        who = "You" if result["made_by"] else "Guests"
        raise Refusal(f"{who} have shared {most:,} deals today. More can be shared tomorrow.")
    code = secrets.choice(_LETTERS) + "".join(secrets.choice(SIGNS) for _ in range(LENGTH - 1))
    daily_on = record.day if record.mode is Mode.DAILY else None
    tx.insert(DealCode, code=code, daily_on=daily_on, made_on=tx.today, **result)
    return code


def find(tx: Transaction, typed: str, game: str | None = None) -> Found:
    """Finds the deal with this code, ignoring letter case and what a paste picks up around it."""
    readings = [typed, *typed.replace("/", " ").split()[-1:]]  # or a line or link that ends in it
    spellings = ["".join(filter(str.isalnum, each.upper())) for each in readings]
    if not (row := tx.row(select(DealCode).where(DealCode.code.in_(spellings)))):
        raise Refusal(f'No deal on this board has the code "{printable(typed.strip(), 24)}".')
    if game and row.game != game:
        raise Refusal(f"That code is for {title_of(row.game)}, not {title_of(game)}.")
    if row.daily_on and (why_not := sealing.why_not_daily(tx, row.game, row.daily_on)):
        raise Sealed(why_not)
    sharer = tx.get(Account, row.made_by)
    rival = Rival(row.code, sharer.handle if sharer else "a friend", row.score)
    return Found(row.game, parse_deal(row.cards), None if row.score is None else rival)
