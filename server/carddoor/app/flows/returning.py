"""A terminal gives the `resume` command when it calls back after a lost line."""

from carddoor.app.flows import dealing
from carddoor.app.play.occasion import Occasion, Practice, of_mode
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.session import Session
from carddoor.domain.play import codes, returning
from carddoor.domain.play.records import Record
from carddoor.domain.play.seating import Table


async def resume(ui: UI, game_id: int, code: str) -> None:
    """Goes back to the table, if there was one. It never deals a game.

    `code` is that of the shared deal, if the game had a score to beat.
    """
    session = ui.session
    record = await session.db.write(returning.reclaim, session.holder, game_id) if game_id else None
    if record and not record.match_id:  # a match has a bookmark of its own
        rival = (await session.db.read(codes.find, code)).rival if code else None
        seat = await _seat_at(session, record, Practice(rival) if rival else of_mode(record.mode))
        await dealing.play(ui, seat.game, record.mode, rival=rival, seat=seat)


async def _seat_at(session: Session, record: Record, occasion: Occasion) -> Seat:
    """A finished game is shown again too, so that its result can still be shared."""
    game = session.settings.offered(record.game)
    if not record.ending:
        return await Seat.take(session, game, occasion, game_id=record.id)
    table = Table(record.id, record.mode, record.day, record.dealt_on, record.replayed(), False)
    seat = Seat(session, table, occasion)
    seat.ending = record.ending
    return seat
