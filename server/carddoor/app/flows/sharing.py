"""Turns a finished game into a few lines to paste elsewhere."""

from collections.abc import Callable

from carddoor.app import remarks
from carddoor.app.accounts import links
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.requests import Clipping
from carddoor.app.session import Session
from carddoor.domain.play import codes
from carddoor.domain.play.codes import Rival, Shared
from carddoor.domain.play.records import Record
from carddoor.domain.transaction import Transaction
from carddoor.hooks import CallHook
from carddoor.sdk import Ending, words
from carddoor.store.schema import Mode

# Given a finished game, a feature may add a line to those that are shared. It must show no card.
BOASTS = CallHook[Callable[[Transaction, Record], str]]()

_BAR = 14  # characters


def tell_of_rival(seat: Seat) -> None:
    """On a shared deal, gives the score to beat, or at the end says how the two compare."""
    if rival := seat.occasion.to_beat:
        session, asked = seat.session, f"Can you beat {rival.name}'s {rival.score:,}?"
        session.banners = [each for each in session.banners if each.text != asked]
        compared = _compared("You", seat.play.position.score, rival)
        session.announce(f"{compared} C sends your result back." if seat.ending else asked)


def _compared(who: str, score: int, rival: Rival) -> str:
    theirs, lead = f"{rival.name}'s {rival.score:,}", score - rival.score
    if lead > 0:
        return f"{who} beat {theirs} by {lead:,}!"
    return f"{who} fell {-lead:,} short of {theirs}." if lead else f"{who} matched {theirs}."


async def share(ui: UI, game_id: int, rival: Rival | None = None) -> None:
    session, limits = ui.session, ui.session.services.limits
    most = limits.codes_for_a_player if session.player else limits.codes_for_all_guests
    shared = await session.db.write(codes.share, game_id, session.account_id, most)
    record = shared.record
    lines = [
        f"{remarks.kind(record)}, {remarks.short_date(record.day)} {record.day.year}",
        f"{record.user} at {session.settings.board_name}",
        *await session.db.read(result_lines, record),
        *([_compared("I", record.score, rival)] if rival else []),
        *_invitation(session, shared),
    ]
    await ui.clipping(Clipping("Share", "Copy these lines. They give no card away.", lines))


def result_lines(tx: Transaction, record: Record) -> list[str]:
    return [_result(record), *filter(None, (boast(tx, record) for boast in BOASTS))]


def _result(record: Record) -> str:
    """Says how far a game got, without giving away a card or a move."""
    play, is_won = record.replayed(), record.ending is Ending.WON
    game, facts, bar = play.game, [words.points(record.score)], ""
    if game.progress and (whole := game.progress(game.start(play.deal))):
        done = _BAR * (whole - game.progress(play.position)) // whole
        bar = f"[{'#' * done:-<{_BAR}}]"
    if is_won:
        facts.insert(0, "Won")
    if is_won and game.tie_break and record.mode is not Mode.PRACTICE:
        figure = abs(play.tie_break)
        facts.append(f"{game.tie_break_label.lower()} {figure:,}")
    return words.sentences(bar, ", ".join(facts + ["voided"] * record.voided))


def _invitation(session: Session, shared: Shared) -> list[str]:
    when = "From tomorrow, try" if shared.is_sealed else "Try"
    path, command = f"d/{shared.code}", f"practice {shared.record.game} {shared.code}"
    ways = links.ways_for_friends(session.services, session.caller, path, command)
    if not ways:
        return [f"{when} the same cards there:", f"Practice, then C, then {shared.code}"]
    return [f"{when} the same cards:", *ways]
