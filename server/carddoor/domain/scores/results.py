"""What the end of a game does to the standings and the news."""

from carddoor.domain import board_log, notices
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder, Table
from carddoor.domain.scores import progress
from carddoor.domain.scores.progress import Progress
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.features.daily import daily
from carddoor.games.rules import AnyPlay, Ending
from carddoor.store.schema import Mode


@concurrent
def finish(
    tx: Transaction, holder: Holder, table: Table, play: AnyPlay, ending: Ending
) -> Progress | None:
    """Store the game's end. Returns where a scored game leaves its player. Raises NotHeld."""
    seating.finish(tx, holder, table, play, ending)
    ending = play.ending or ending
    player, title = holder.player, play.game.title
    if player is None or table.mode not in (Mode.SCORED, Mode.DAILY):
        return None
    if table.mode is Mode.DAILY:
        daily.break_tie(tx, table.id, table.day, play)
        if ending is Ending.WON:
            which = "today's" if table.day == tx.today else "yesterday's"
            _announce(tx, player, f"won {which} {title} deal")
        return None
    now = progress.of_player(tx, player.id, play.game.key, table.day)
    if now.rank == 1 and progress.overtook(tx, player.id, play.game.key, play.position.score):
        _announce(tx, player, f"took the lead in {title} with {now.season_points:,}")
    elif ending is Ending.WON:
        _announce(tx, player, f"won a {play.game.unit} of {title}")
    return now


def _announce(tx: Transaction, player: Player, deed: str) -> None:
    board_log.record(tx, "news", player.handle, deed)
    notices.post(tx, notices.Kind.NEWS, f"{player.handle} {deed}", account_id=player.id)
