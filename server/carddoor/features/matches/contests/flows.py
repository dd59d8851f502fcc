"""Being at one contest: its standings, its deals, and going over them once it has closed."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

from carddoor.app.flows import joining
from carddoor.app.flows.menus import browse, carry_out
from carddoor.app.play import solving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.errors import Refusal
from carddoor.features.badges.flows import after_match
from carddoor.features.matches import flows, waiting
from carddoor.features.matches.contests import (
    contest,
    entering,
    making,
    outlook,
    remarks,
    screen,
    text,
)
from carddoor.features.matches.contests.contest import Contest
from carddoor.features.matches.contests.outlook import Outlook
from carddoor.features.matches.contests.remarks import ResultTable
from carddoor.features.matches.contests.table import ContestDeal
from carddoor.features.matches.duels import going_over
from carddoor.features.matches.events import MatchChanged
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.screen import Choices
from carddoor.features.matches.table import play_deals
from carddoor.ui.either import in_either_mode, showing

_show = in_either_mode(showing(screen.ContestPage), text.show)
_LEFT = object()  # A choice gives this when the contest is no longer the caller's to look at.


async def _page(
    ui: UI, table: Callable[[], ResultTable], choices: Choices = tuple
) -> Choice | None:
    return await flows.chosen(ui, partial(_show, ui, table, choices))


class _Deal(ContestDeal):
    def extras(self) -> list[Choice]:
        async def show_field() -> None:
            await ContestVisit(self.ui, self.match.latest.fixture.id).show_deal(self.number)

        return [Choice("F", "field", show_field)] * bool(self.field)


class ContestVisit:
    """It is one caller's time at a contest. Its page follows the standings as others play."""

    seen: Outlook
    _standings: ResultTable

    def __init__(self, ui: UI, contest_id: int) -> None:
        self._ui, self._session, self._id = ui, ui.session, contest_id

    async def run(self) -> None:
        session = self._session
        await self._look()
        fixture = self.seen.fixture
        with (
            nullcontext() if self.seen.is_over else session.bookmarked(f"join {fixture.code}"),
            session.doing(f"At a {fixture.game_title} contest"),
        ):
            while True:
                with alongside(self._follow()):
                    choice = await _page(self._ui, lambda: self._standings, self._choices)
                if not choice or await carry_out(self._ui, choice) is _LEFT:
                    return
                await self._look()

    async def _look(self) -> None:
        """A close that time has brought is stored before it is shown."""
        db, account_id = self._session.db, self._session.account_id
        seen = await db.read(outlook.read, self._id, account_id)
        if seen.is_over and not seen.fixture.ended_at:
            await db.write(contest.settle, seen.fixture)
            seen = await db.read(outlook.read, self._id, account_id)
        self.seen, self._standings = seen, remarks.standings(seen)

    async def _follow(self) -> None:
        services = self._session.services
        limits = services.limits
        with services.bus.following(
            MatchChanged, lambda: limits.audience_poll, self._id
        ) as changes:
            async for _ in changes:
                with suppress(Refusal):  # The database is away, and what is on show can wait.
                    await self._look()
                self._session.on_change(True)
                await asyncio.sleep(limits.poll * (1 + self.seen.field.size / 200))

    def _choices(self) -> list[Choice]:
        seen, fixture = self.seen, self.seen.fixture
        is_maker = bool(fixture.maker_id) and fixture.maker_id == self._session.account_id
        is_own = is_maker and not seen.is_over
        may_leave = seen.has_seat and not (
            seen.own or fixture.is_public or is_maker or seen.is_over
        )
        offers = (
            (seen.may_deal, Choice("N", f"Play deal {seen.played + 1}", self._play, "deal")),
            (seen.on_show, Choice("D", "Deal by deal", self._pick_deal, "by deal")),
            (seen.teams, Choice("B", "Boards", self._show_boards)),
            (fixture.series_id, Choice("R", "Running table", self._show_running, "weeks")),
            (
                not seen.is_over,
                Choice(
                    "C",
                    "Copy the code",
                    partial(waiting.invite_to, self._ui, fixture.title, fixture.code),
                    "copy",
                ),
            ),
            (is_own and fixture.repeats, Choice("S", "Stop repeating", self._stop, "stop")),
            (
                is_own and not fixture.repeats and not seen.field.placed,
                Choice("K", "Call it off", self._stop, "cancel"),
            ),
            (may_leave, Choice("L", "Leave it", self._leave, "leave")),
        )
        return [choice for is_offered, choice in offers if is_offered]

    async def _play(self) -> None:
        ui, session, db = self._ui, self._session, self._session.db
        if not session.player:
            ui.say("Contests are for players. Join the board to enter.")
            await joining.join(ui)
            return
        if not await db.read(entering.cards_of, self._id):
            rules = await db.read(entering.rules_for, self._id)
            deals = await solving.winnable_deals(session, rules, self.seen.fixture.deals)
            await db.write(entering.keep_cards, self._id, deals)
        entry = await db.write(entering.enter, self._id, session.holder)
        with FollowedMatch(session, entry) as followed:
            await play_deals(ui, followed, _Deal)
        if not followed.latest.is_open:
            await after_match(session, entry.id)

    async def _pick_deal(self) -> None:
        marks = self._standings.deals
        choices = [
            Choice(
                "",
                f"Deal {deal + 1}",
                partial(self.show_deal, deal),
                marks[deal].score if marks else "",
            )
            for deal in range(self.seen.on_show)
        ]
        await browse(self._ui, Menu("Deal", "Contest", choices, "Which deal?", numbered=True))

    async def show_deal(self, deal: int) -> None:
        async def go_over() -> None:
            games = await self._session.db.read(outlook.to_compare, self.seen, deal)
            await going_over.together(self._ui, deal, (games[0], games[-1]), "contest")

        await self._look()
        table = remarks.on_deal(self.seen, deal)
        best = Choice("G", "Go over the best line", go_over, "best line")
        choices = [best] * (self.seen.is_over and bool(table.rows))
        while choice := await _page(self._ui, lambda: table, choices.copy):
            await carry_out(self._ui, choice)

    async def _show_boards(self) -> None:
        await _page(self._ui, partial(remarks.boards, self.seen))

    async def _show_running(self) -> None:
        weeks = await self._session.db.read(outlook.running_table, self.seen.fixture.series_id)
        await _page(self._ui, partial(remarks.running, weeks, self._session.account_id))

    async def _stop(self) -> object:
        goes_on = await self._session.db.write(making.stop, self._id, self._session.account_id or 0)
        self._ui.say("This week is its last." if goes_on else "Your contest is called off.")
        return None if goes_on else _LEFT

    async def _leave(self) -> object:
        await self._session.db.write(entering.leave, self._id, self._session.account_id or 0)
        self._ui.say("You have left it. Its code leads back.")
        return _LEFT


async def attend(ui: UI, contest_id: int) -> None:
    await ContestVisit(ui, contest_id).run()


async def attend_cup(ui: UI) -> None:
    await attend(ui, (await ui.session.db.write(making.cup)).id)


async def join(ui: UI, found: Contest) -> None:
    await attend(
        ui, (await ui.session.db.write(entering.by_code, found.id, ui.session.account_id)).id
    )
