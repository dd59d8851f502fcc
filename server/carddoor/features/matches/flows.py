"""What every format's flows share: doing what is chosen at a page, talk, and joining by a code."""

import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from carddoor.app.caller import Caller
from carddoor.app.commands import Verb, Visit
from carddoor.app.landings import Landing
from carddoor.app.port import ASIDE, UI
from carddoor.app.requests import Aside, Choice, Question
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches import codes
from carddoor.features.matches.following import FollowedMatch, capital
from carddoor.features.matches.match import Match
from carddoor.features.talk import circles
from carddoor.features.talk.chat import Circle
from carddoor.hooks import CallHook
from carddoor.store.schema import Mode

# Each answer is a kind of match, and the flow for a caller who has given the code of an open one.
JOINING = CallHook[tuple[str, Callable[[UI, Any], Awaitable[object]]]]()


async def chosen(ui: UI, page: Callable[[], Awaitable[Choice | Aside | None]]) -> Choice | None:
    """Shows a page until something is chosen or the caller goes back, taking talk meanwhile."""
    while isinstance(choice := await page(), Aside):
        for take in ASIDE:
            with ui.refusals():
                await take(ui, choice.typed)
    return choice


def talking(match: FollowedMatch[Any], takes_lines: bool = True) -> AbstractContextManager[None]:
    """Gives a block within which talk goes to the others in this match, and not to the wall."""

    def guests_name() -> str | None:
        """A guest cannot be ignored or reported, so speaks only among those who share a code."""
        latest = match.latest
        is_among_friends = latest.code and not latest.listed and match.side is not None
        return capital(latest.seats[match.near].name) if is_among_friends else None

    circle = Circle(match.latest.id, f"the {match.latest.kind}", takes_lines, guests_name)
    return circles.joined(match.session, circle)


async def join(ui: UI, match: Match) -> None:
    if not (flow := dict(JOINING).get(match.kind)):
        raise Refusal(f"A {match.kind} cannot be joined.")
    await flow(ui, match)


async def join_by_code(ui: UI, typed: str) -> None:
    await join(ui, await ui.session.db.read(codes.find, typed, ui.session.caller.origin.address))


async def ask_for_code(ui: UI) -> None:
    intro = ["Type the code that a friend has given you, or paste their link."]
    if (typed := await ui.ask(Question("Code", "Join by code", intro, longest=200)) or "").strip():
        await join_by_code(ui, typed)


async def _return_to(ui: UI, match_id: int) -> None:
    match = await ui.session.db.read(Match.get, match_id)
    if match.seat_of(ui.session.account_id) is None:
        raise Refusal("You have no seat there.")
    await join(ui, match)


def bookmark(match: Match) -> str:
    """Gives the command that leads a player back to a match of theirs that may have no code."""
    return f"join #{match.id}"


def landing(tx: Transaction, code: str, visitor: str) -> Landing:
    """Describes the link `/j/CODE`, which opens what `ssh -t HOST join CODE` does."""
    match = codes.find(tx, code, visitor)
    what = f"{match.game_title} {match.kind}"
    title = f"Join {match.seats[0].name}'s {what}" if match.seats else f"Join the {what}"
    title = f"Play in {match.title}, a {what}" if match.mode is Mode.CONTEST else title
    return Landing(f"join {code}", title, f"You are invited to play at {tx.settings.board_name}.")


def _parse(rest: str, settings: Settings) -> Visit:
    if not rest:
        raise Refusal("Give the code that you were sent, as in: join BKX4TR7M")

    if own := re.fullmatch(r"#(\d{1,9})", rest, re.ASCII):
        return Visit(errand=partial(_return_to, match_id=int(own[1])))

    def check(tx: Transaction, caller: Caller) -> None:
        codes.find(tx, rest, caller.origin.address)

    return Visit(errand=partial(join_by_code, typed=rest), check=check)


JOIN = Verb("join", "CODE", "a race, a table, a contest or an open challenge", _parse)
