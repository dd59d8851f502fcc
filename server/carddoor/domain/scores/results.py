"""Stores the end of a game, and announces any news that it makes."""

from collections.abc import Callable

from carddoor.domain import board_log, notices
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder, Table
from carddoor.domain.scores import progress
from carddoor.domain.scores.progress import Progress
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.games.rules import AnyPlay, Ending
from carddoor.hooks import BoardHook
from carddoor.store.schema import Mode

# Each answer is told of a player's game that has just been stored as ended at the table.
GAME_ENDED = BoardHook[Callable[[Transaction, Player, Table, AnyPlay], None]]()


@concurrent
def finish(
    tx: Transaction, holder: Holder, table: Table, play: AnyPlay, ending: Ending
) -> Progress | None:
    """Store the game's end. Returns where a scored game leaves its player. Raises NotHeld."""
    seating.finish(tx, holder, table, play, ending)
    ending = play.ending or ending
    player, title = holder.player, play.game.title
    if player is None:
        return None
    for ended in GAME_ENDED:
        ended(tx, player, table, play)
    if table.mode is not Mode.SCORED:
        return None
    now = progress.of_player(tx, player.id, play.game.key, table.day)
    if now.rank == 1 and progress.overtook(tx, player.id, play.game.key, play.position.score):
        announce(tx, player, f"took the lead in {title} with {now.season_points:,}")
    elif ending is Ending.WON:
        announce(tx, player, f"won a {play.game.unit} of {title}")
    return now


def announce(tx: Transaction, player: Player, deed: str) -> None:
    board_log.record(tx, "news", player.handle, deed)
    notices.post(tx, notices.Kind.NEWS, f"{player.handle} {deed}", account_id=player.id)
