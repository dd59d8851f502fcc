"""Shows a player's card, and tells a player of a badge that they have just earned."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.session import Session
from carddoor.domain.scores import summaries, summing
from carddoor.errors import Refusal
from carddoor.features.badges import card, earned, screen, tally, text
from carddoor.features.badges.earned import Earned
from carddoor.features.badges.tally import BadgeCount
from carddoor.features.talk import flows
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Mode
from carddoor.ui.either import in_either_mode

_counting: set[asyncio.Task[None]] = set()  # The loop itself keeps no hold on a task.
_show = in_either_mode(screen.show, text.read)


async def show_card(ui: UI, account_id: int | None, game: AnySpec | None = None) -> None:
    session = ui.session
    if account_id is None:
        raise Refusal("Guests have no card.")
    await _counted(session, account_id)
    if await session.db.read(
        summaries.are_missing, account_id
    ):  # Housekeeping sums only who is on.
        await session.db.write(summing.go_on, account_id)
    shown = await session.db.read(card.of_player, account_id)
    may_write = session.account_id not in (None, account_id) and session.settings.wall.enabled
    if await _show(ui, shown, game or session.last_game, may_write):
        await flows.write_to(ui, shown.user)


async def after_game(ui: UI, seat: Seat) -> None:
    """Text mode waits for the count. A screen shows the result first, and any badge later."""

    async def find_new(account_id: int) -> list[Earned]:
        held = earned.by_games(await _counted(ui.session, account_id))
        return [each for each in held if each.game_id == seat.table.id and not each.match_id]

    if seat.table.mode in (Mode.SCORED, Mode.DAILY) and tally.may_earn(seat.play, seat.table.mode):
        await _tell(ui.session, find_new, wait=ui.is_text)


async def after_match(session: Session, match_id: int) -> None:
    async def find_new(account_id: int) -> list[Earned]:
        counted = await _counted(session, account_id)
        held = await session.db.read(earned.by_play, account_id, counted)
        return [each for each in held if each.match_id == match_id]

    await _tell(session, find_new, wait=True)


async def _tell(
    session: Session, find_new: Callable[[int], Awaitable[list[Earned]]], wait: bool
) -> None:
    """Announce the new badges. Play goes on while a long history is being counted."""

    async def tell(account_id: int) -> None:
        with suppress(Refusal):  # The badge stands, whether or not it is told.
            if new := [each.badge for each in await find_new(account_id)]:
                titles = words.series(badge.title for badge in new)
                one = f"New badge: {titles} ({new[0].about[:1].lower()}{new[0].about[1:]})."
                session.announce(one if len(new) == 1 else f"New badges: {titles}.")

    if session.account_id:
        _counting.add(task := asyncio.create_task(tell(session.account_id)))
        task.add_done_callback(_counting.discard)
        if wait:
            await asyncio.wait([task], timeout=session.services.limits.save_wait)


async def _counted(session: Session, account_id: int) -> BadgeCount:
    while not (counted := await session.db.read(tally.if_near, account_id)):
        await session.db.write_with_moves(tally.catch_up, account_id)
    return counted
