"""Lists finished games, and goes over one of them."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from carddoor.app import remarks
from carddoor.app.flows import sharing
from carddoor.app.flows.menus import browse
from carddoor.app.play import solving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu, Replay
from carddoor.domain.play import records, sealing
from carddoor.domain.play.records import Record
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay
from carddoor.sdk import AnySpec, Deal, Ending, Move
from carddoor.store.schema import Mode


class Retry(NamedTuple):
    """The player wants to practise this deal. It is passed back to whoever can seat them."""

    game: AnySpec
    deal: Deal
    moves: Sequence[Move] = ()  # Practice begins with these made.

    @property
    def start(self) -> AnyPlay:
        return self.game.play(self.deal, self.moves)


async def my_games(ui: UI) -> Retry | None:
    if not (player := ui.session.player):
        raise Refusal("A guest's games are not kept, but each can be gone over as it ends.")

    def find(tx: Transaction) -> list[Record]:
        games = records.kinds_played(tx, player.id)
        found = [each for game in games for each in records.finished_by(tx, player.id, game)]
        return sorted(found, key=lambda record: -record.id)

    with ui.session.doing("Going over old games"):
        return await _pick(ui, player.handle, await ui.session.db.read(find))


async def games_of(
    ui: UI, account_id: int, user: str, game: AnySpec, mode: Mode, days: tuple[date, date] | None
) -> Retry | None:
    found = await ui.session.db.read(_on_show, account_id, game.key, days)
    return await _pick(ui, user, [record for record in found if record.mode is mode])


def _on_show(
    tx: Transaction, account_id: int, game: str, days: tuple[date, date] | None
) -> list[Record]:
    """Lists a player's games without the sealed ones, whose scores would give a match away."""
    found = records.finished_by(tx, account_id, game, days)
    return [each for each in found if not (each.match_id and sealing.is_sealed(tx, each))]


async def _pick(ui: UI, user: str, finished: Sequence[Record]) -> Retry | None:
    if not finished:
        raise Refusal("There is no finished game to go over.")
    choices = [_choice(ui, record) for record in finished]
    menu = Menu("Game", "Replays", choices, f"Games by {user}", numbered=True)
    wanted: Retry | None = await browse(ui, menu)
    return wanted


def _choice(ui: UI, record: Record) -> Choice:
    result = "void" if record.voided else "won" if record.ending is Ending.WON else ""
    return Choice(
        "",
        f"{remarks.short_date(record.day):>6}  {remarks.kind(record)}",
        partial(go_over, ui, record.id),
        f"{result}  {record.score:>6,}",
        remarks.record_title(record),
    )


async def go_over(ui: UI, game_id: int, *, review: bool = False) -> Retry | None:
    session = ui.session
    record = await session.db.read(records.for_replay, game_id)
    play = record.replayed()
    game = play.game
    reviewer = None
    if game.review:
        reviewer = partial(solving.ask, session, game.review, play.deal, play.moves, game.chosen)
    share = partial(sharing.share, ui, game_id) if record.account_id == session.account_id else None
    with session.doing(f"Replaying {game.title}"):
        at = await ui.replay(
            Replay(record, game, play.moves, play.positions(), reviewer, review, share)
        )
    return None if at is None else Retry(game, play.deal, play.moves[:at])


async def same_deal(ui: UI, game_id: int) -> Retry:
    play = (await ui.session.db.read(records.for_replay, game_id)).replayed()
    return Retry(play.game, play.deal)
