"""A finished game as a few lines to paste elsewhere."""

from carddoor.app import remarks
from carddoor.app.port import UI
from carddoor.app.requests import Clipping
from carddoor.app.session import Session
from carddoor.domain.play import codes
from carddoor.domain.play.codes import Shared
from carddoor.domain.play.records import Record
from carddoor.sdk import Ending, words
from carddoor.sdk.spec import spec_of
from carddoor.store.schema import Mode

_BAR = 14  # characters


async def share(ui: UI, game_id: int) -> None:
    session, limits = ui.session, ui.session.services.limits
    most = limits.codes_for_a_player if session.player else limits.codes_for_all_guests
    shared = await session.db.write(codes.share, game_id, session.account_id, most)
    record = shared.record
    lines = [
        f"{remarks.kind(record)}, {remarks.short_date(record.day)} {record.day.year}",
        f"{record.user} at {session.settings.board_name}",
        _result(record),
        *_invitation(session, shared),
    ]
    await ui.clipping(Clipping("Share", "Copy these lines. They give no card away.", lines))


def _result(record: Record) -> str:
    """How far it got, and never with which cards or moves."""
    play, is_won = record.replayed(), record.ending is Ending.WON
    game, facts, bar = spec_of(play), [words.points(record.score)], ""
    if game.progress and (whole := game.progress(game.start(play.deal))):
        done = _BAR * (whole - game.progress(play.position)) // whole
        bar = f"[{'#' * done:-<{_BAR}}]"
    if is_won:
        facts.insert(0, "Won")
    if is_won and game.tie_break and record.mode is not Mode.PRACTICE:
        figure = abs(game.tie_break(play.position, play.moves))
        facts.append(f"{game.tie_break_label.lower()} {figure:,}")
    return words.sentences(bar, ", ".join(facts + ["voided"] * record.voided))


def _invitation(session: Session, shared: Shared) -> list[str]:
    """As `guest`, which lets in a friend who has no account and asks them nothing."""
    when = "From tomorrow, try" if shared.is_sealed else "Try"
    settings = session.settings.ssh
    named = (settings.public_host, settings.public_port or settings.port)
    if not (server := session.caller.server or (named if named[0] else None)):
        return [f"{when} the same cards there:", f"Practice, then C, then {shared.code}"]
    host, port = server
    option = f"-p {port} " if port != 22 else ""
    command = f"ssh -t {option}guest@{host} practice {shared.record.game} {shared.code}"
    return [f"{when} the same cards:", command]
