"""Being in a room, and its waiting page: the code, who has come, and their talk."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from carddoor.app.accounts import links
from carddoor.app.flows import joining
from carddoor.app.flows.menus import browse, carry_out, giving
from carddoor.app.front import EVENTS, ForToday
from carddoor.app.port import UI
from carddoor.app.requests import Aside, Choice, Clipping, Menu
from carddoor.app.session import Session
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches import flows, rooms, text
from carddoor.features.matches.following import FollowedMatch, capital
from carddoor.features.matches.match import Exit
from carddoor.features.matches.rooms import R, Room
from carddoor.features.matches.screen import Choices, MatchPage
from carddoor.features.talk.chat import Chat, speaker
from carddoor.plaintext import printable
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets, words
from carddoor.sdk.look import Look
from carddoor.store.schema import StoredMatch
from carddoor.terminal.cells import Patch, label
from carddoor.ui.either import in_either_mode, showing
from carddoor.ui.screen.page import Display
from carddoor.ui.text.dialogue import Dialogue

_MOST_LISTED = 3
_NEWEST = rooms.LISTED.order_by(StoredMatch.id.desc()).limit(4 * _MOST_LISTED)


@asynccontextmanager
async def attending(ui: UI, room: R) -> AsyncIterator[FollowedMatch[R]]:
    """Seats the caller for the block. A dropped line keeps their seat, for a while."""
    session, exit = ui.session, None
    entered: Any = await session.db.write_with_moves(rooms.enter, room.id, session.holder)
    with (
        FollowedMatch(session, entered) as followed,
        flows.talking(followed),
        session.bookmarked(f"join {room.code}"),
        session.doing(f"At a {room.called}"),
    ):
        try:
            yield followed
            exit = followed.latest.exit_on_leaving
        finally:
            with suppress(Refusal):  # the end of the call tells the others in any case
                await session.db.write_with_moves(rooms.leave, room.id, session.call_id, exit)


def why_out(room: FollowedMatch[R]) -> str:
    """Says why the caller is no longer in the room, or nothing while they are."""
    latest, own = room.latest, room.latest.seats[room.near]
    if not latest.is_open:
        return (
            f"The {latest.kind} {'has been voided by the sysop' if latest.voided else 'has ended'}."
        )
    if own.exit is Exit.REMOVED:
        return f"You were removed from the {latest.kind}."
    return "" if own.held_by == room.session.call_id else "Your seat has moved to another call."


def is_host(room: FollowedMatch[R]) -> bool:
    return room.side is not None and room.side == room.latest.host


def usual_choices(ui: UI, room: FollowedMatch[R]) -> list[Choice]:
    """Gives the choices that every room has, to follow those of its format."""
    session, latest = ui.session, room.latest

    async def set_listed() -> None:
        await room.change(rooms.set_listed, session.holder, not latest.listed)

    async def remove() -> None:
        choices = [
            Choice("", latest.seats[seat].name, giving((seat,)))
            for seat in latest.present
            if seat != room.side
        ]
        if picked := await browse(
            ui, Menu("Remove", "Remove", choices, "Who goes?", numbered=True)
        ):
            await room.change(rooms.remove, session.holder, *picked)

    async def join() -> None:
        await joining.join(ui)
        await room.change(rooms.enter, session.holder)

    who = ("By code only", "close") if latest.listed else ("Open to all", "open")
    choices = [Choice("O", who[0], set_listed, who[1])] * is_host(room)
    choices += [Choice("R", "Remove", remove, "drop")] * (is_host(room) and len(latest.present) > 1)
    choices.append(Choice("C", "Copy the code", partial(invite, ui, room), "copy"))
    return choices + [Choice("J", "Sign up", join)] * (not session.player)


async def invite(ui: UI, room: FollowedMatch[Any]) -> None:
    await invite_to(ui, f"my {room.latest.game_title} {room.latest.kind}", room.latest.code)


async def invite_to(ui: UI, what: str, code: str | None) -> None:
    lines = [f"Join {what} at {ui.session.settings.board_name}:", *ways(ui.session, code)]
    await ui.clipping(Clipping("Invite", "Copy these lines for your friends.", lines))


def ways(session: Session, code: str | None) -> list[str]:
    found = links.ways_for_friends(session.services, session.caller, f"j/{code}", f"join {code}")
    at_the_menu = not found or session.connection.natural_profile.via_bbs
    return [f"E at the menu, then {code}"] * at_the_menu + found


async def wait(
    ui: UI, room: FollowedMatch[R], choices: Choices, until: Callable[[], object]
) -> bool:
    """Shows the waiting room until that is so. Returns False if the caller leaves, or is out."""
    async with room.until(lambda: until() or why_out(room)):
        page = partial(_show, ui, room, lambda: [*choices(), *usual_choices(ui, room)])
        while choice := await flows.chosen(ui, page):
            await carry_out(ui, choice)
        return False
    return not why_out(room)


def listed(tx: Transaction) -> Iterator[ForToday]:
    """Gives the front page its lines for the rooms that are open to anyone."""
    found = [each for each in Room.read(tx, _NEWEST) if each.is_open and each.host is not None]
    for room in [each for each in found if len(each.present) < each.most_seats][:_MOST_LISTED]:
        host = room.seats[room.host or 0]
        name = f"{capital(host.name)}'s {room.game_title} {room.kind}"
        state = f"{len(room.present)} of {room.most_seats} seats"
        join = partial(flows.join, match=room)
        yield ForToday(EVENTS, name, state, join, account_id=host.account_id)


def _status(room: FollowedMatch[R]) -> str:
    latest = room.latest
    who = "Anyone on the board can join." if latest.listed else "Friends join with the code."
    starter = None if is_host(room) else f"{room.name(latest.host or 0)} will start."
    return words.sentences(latest.terms, who, starter)


class WaitingPage(MatchPage):
    shows_circle = True

    def __init__(self, display: Display, room: FollowedMatch[Any], choices: Choices) -> None:
        super().__init__(display, room, choices)
        self.title = room.latest.kind

    def body(self, look: Look) -> Iterable[Patch]:
        room, pens, latest = self.match, look.dark, self.match.latest
        board, area = widgets.board(look, "Waiting room", 70, 18)
        yield board
        x, y, columns, _ = area
        code = f" {latest.code} "
        yield label(x + (columns - len(code)) // 2, y, code, look.gold.text)
        about = [
            (row, pens.text)
            for way in ways(room.session, room.latest.code)
            for row in widgets.wrapped(way, columns)
        ]
        about += [(row, pens.muted) for row in widgets.wrapped(_status(room), columns)]
        gap = int(area.rows >= 16)
        for y, (row, ink) in enumerate(about, area.y + 1 + gap):
            yield label(x, y, row, ink, columns, "centre")
        y, half, down = y + 1 + gap, columns // 2, (latest.most_seats + 1) // 2
        for place in range(latest.most_seats):
            name, ink = "·", pens.rule
            if place < len(latest.present):
                seat = latest.present[place]
                name = printable(capital(latest.seats[seat].name)) + " (opener)" * (
                    seat == latest.host
                )
                ink = pens.accent if seat == room.side else pens.text
            yield label(
                x + half * (place // down),
                y + place % down,
                shorten(f"{place + 1} {name}", half - 1),
                ink,
            )
        chat, y = self.session.state(Chat), y + down + gap
        said = (line for line in chat.private if line.to and not chat.is_private(line))
        rows = [
            row
            for line in said
            for row in widgets.wrapped(f"{line.user}: {line.text}", columns - 2)
        ]
        for at, row in zip(range(area.bottom - 1, y - 1, -1), reversed(rows), strict=False):
            yield label(x, at, row, pens.text)


def tell_comings(dialogue: Dialogue, room: FollowedMatch[R]) -> None:
    """Says who has come or gone since this last ran."""
    here = {
        f"here: {room.latest.seats[seat].name}" for seat in room.latest.present if seat != room.side
    }
    known = {line for line in room.told if line.startswith("here: ")}
    room.told ^= here ^ known
    dialogue.say(*(f"{capital(each[6:])} has come." for each in sorted(here - known)))
    dialogue.say(*(f"{capital(each[6:])} has gone." for each in sorted(known - here)))


async def _read_out(
    dialogue: Dialogue, room: FollowedMatch[Any], choices: Choices
) -> Choice | Aside | None:
    def describe() -> None:
        latest = room.latest
        names = words.series(latest.seats[seat].name for seat in latest.present)
        dialogue.say(f"{latest.game_title} {latest.kind}, code {latest.code}. {_status(room)}")
        dialogue.console.say(
            *ways(room.session, room.latest.code)
        )  # unwrapped, so that each is copied whole
        dialogue.say(
            f"Here: {names}.", "Start a line with / to talk." * bool(speaker(room.session))
        )

    if (heading := f"{room.latest.game} {room.latest.listed} {room.latest.terms}") not in room.told:
        room.told = {
            heading,
            *(f"here: {room.latest.seats[n].name}" for n in room.latest.present if n != room.side),
        }
        describe()
    status = _status(room)

    def catch_up() -> None:
        nonlocal status
        if status != (status := _status(room)):
            dialogue.say(status)
        tell_comings(dialogue, room)

    return await text.choose(dialogue, room.latest.kind.title(), choices, catch_up, describe)


_show = in_either_mode(showing(WaitingPage), _read_out)
