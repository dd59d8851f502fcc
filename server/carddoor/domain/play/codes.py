"""Deal codes: a name for the cards of a finished game, so that anybody can practise them."""

import secrets
from typing import NamedTuple

from sqlalchemy import select

from carddoor.domain.play import records, sealing
from carddoor.domain.play.records import Record
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.catalog import title_of
from carddoor.plaintext import printable
from carddoor.store.schema import DealCode, Mode

# No vowels, so no words; and nothing that is misread as something else. A letter comes first,
# since a number names a numbered deal. That makes 52 bits.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_SIGNS = _LETTERS + "23456789"
LENGTH = 11


class Shared(NamedTuple):
    record: Record
    code: str
    is_sealed: bool


class Found(NamedTuple):
    game: str
    deal: Deal


def share(tx: Transaction, game_id: int, account_id: int | None, most: int) -> Shared:
    """A deal has one code, whoever asks. Raises Refusal.

    Codes are kept for ever and practice is unlimited, so a player can make only `most` in a day.
    All guests count as one player.
    """
    record = records.get(tx, game_id)
    if not record.finished:
        raise Refusal("That game is not finished.")
    why_sealed = sealing.why_not_replay(tx, record)
    if why_sealed and record.match_id:  # its score, too, is kept from others
        raise Refusal(why_sealed)
    which = (DealCode.game == record.game, DealCode.cards == record.cards)
    code = tx.value(select(DealCode.code).where(*which)) or _make(tx, record, account_id, most)
    return Shared(record, code, bool(why_sealed))


def _make(tx: Transaction, record: Record, account_id: int | None, most: int) -> str:
    made_by = account_id or 0
    if tx.count(DealCode.made_on == tx.today, DealCode.made_by == made_by) >= most:
        who = "You" if account_id else "Guests"
        raise Refusal(f"{who} have shared {most:,} deals today. More can be shared tomorrow.")
    code = secrets.choice(_LETTERS) + "".join(secrets.choice(_SIGNS) for _ in range(LENGTH - 1))
    tx.insert(
        DealCode,
        code=code,
        game=record.game,
        cards=record.cards,
        daily_on=record.day if record.mode is Mode.DAILY else None,
        made_on=tx.today,
        made_by=made_by,
    )
    return code


def find(tx: Transaction, typed: str, game: str | None = None) -> Found:
    """Letter case is ignored, and so is what a paste picks up around it. Raises Refusal."""
    readings = [typed, *typed.split()[-1:]]  # the code itself, or a line that ends with it
    spellings = ["".join(filter(str.isalnum, each.upper())) for each in readings]
    if not (row := tx.row(select(DealCode).where(DealCode.code.in_(spellings)))):
        raise Refusal(f'No deal on this board has the code "{printable(typed.strip(), 24)}".')
    if game and row.game != game:
        raise Refusal(f"That code is for {title_of(row.game)}, not {title_of(game)}.")
    if row.daily_on and (why_not := sealing.why_not_daily(tx, row.game, row.daily_on)):
        raise Refusal(why_not)
    return Found(row.game, parse_deal(row.cards))
