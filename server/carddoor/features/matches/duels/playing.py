"""One duel, from the wait for an opponent to the rematch."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial

from carddoor.app.flows import dealing
from carddoor.app.flows.menus import carry_out, giving
from carddoor.app.port import UI
from carddoor.app.requests import Choice
from carddoor.domain.presence import roster
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.badges.flows import after_match
from carddoor.features.matches import flows, house, turns, waiting
from carddoor.features.matches.duels import (
    going_over,
    lists,
    offers,
    ratings,
    remarks,
    scoreboard,
    screen,
    starting,
    text,
)
from carddoor.features.matches.duels.duel import DEALS, OPPONENT, Duel
from carddoor.features.matches.duels.remarks import DuelDeal
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.match import State
from carddoor.features.matches.screen import Choices
from carddoor.features.matches.table import play_deals
from carddoor.store.schema import Mode
from carddoor.ui.either import in_either_mode, showing

_show = in_either_mode(showing(scoreboard.Scoreboard), text.scoreboard)


async def _scoreboard(
    ui: UI, match: FollowedMatch[Duel], choices: Choices = tuple, notes: Sequence[str] = ()
) -> Choice | None:
    return await flows.chosen(ui, partial(_show, ui, match, choices, notes))


class _Deal(DuelDeal):
    on_screen, in_text = screen.DuelParts, text.DuelNarration


async def play(ui: UI, duel: Duel | None) -> None:
    """Plays a duel, and then any rematch or other duel that the caller goes on to."""
    session = ui.session
    while duel:
        # A script's lines at a duel's table have always gone to the wall, so they still do.
        takes_lines = duel.live and session.connection.is_terminal
        with (
            FollowedMatch(session, duel) as match,
            alongside(house.play(match)),
            nullcontext() if duel.house else flows.talking(match, takes_lines),
            session.bookmarked(flows.bookmark(duel) if session.player else "resume"),
            session.doing(f"At a {duel.game_title} duel"),
        ):
            try:
                duel = await _attend(ui, match)
            finally:
                if match.awaits_us and match.latest.live:
                    with suppress(Refusal):  # the end of the call tells the other side in any case
                        await session.db.write_with_moves(
                            turns.get_up, match.latest.id, session.call_id
                        )


async def watch(ui: UI, duel: Duel) -> None:
    """Shows the scores, and each deal's cards as soon as both sides have finished it."""
    with FollowedMatch(ui.session, duel) as match, ui.session.doing("Watching a duel"):
        while choice := await _scoreboard(ui, match, partial(_choices, ui, match)):
            await carry_out(ui, choice)


async def _attend(ui: UI, match: FollowedMatch[Duel]) -> Duel | None:
    was_open = match.latest.is_open
    if match.latest.live and match.latest.state is State.WAITING:
        instead = await _wait(ui, match)
        if not match.latest.started_at:
            return instead
    if match.count:
        async with match.until(lambda: not match.count):
            await _scoreboard(ui, match)
    if not await play_deals(ui, match, _Deal):
        await house.let_finish(match)
        return None
    return await _afterwards(ui, match, was_open)


async def _wait(ui: UI, match: FollowedMatch[Duel]) -> Duel | None:
    """Waits until the offer is taken up, or returns a duel that the caller would rather have."""
    session, invited = ui.session, match.latest.seats[OPPONENT]
    game = session.settings.offered(match.latest.game)
    practise = partial(dealing.play, ui, game, Mode.PRACTICE)
    the_house = partial(starting.house_level, ui, game)
    challenge = partial(starting.seek, session, game, False, invited.account_id)
    choices = [
        Choice("P", "Practise meanwhile", practise),
        *([Choice("H", "Play the house", the_house)] if game.house else []),
        Choice("C", "By correspondence", giving(challenge)),
    ]
    on = {caller.account_id for caller in await session.db.read(roster.who)}
    absent = invited.user and invited.account_id not in on
    notes, instead = [f"{invited.user} is not on just now."] if absent else [], None
    try:
        with session.doing(f"Looking for a {game.title} duel"):
            async with match.until(lambda: match.latest.state is not State.WAITING):
                while not instead and (choice := await _scoreboard(ui, match, choices.copy, notes)):
                    instead = await carry_out(ui, choice)
        if not match.latest.is_open:
            ui.say(remarks.status(match))
    finally:
        with suppress(Refusal):  # it lapses with the call in any case
            await match.change(offers.withdraw)
    is_off = not match.latest.started_at  # it may have been taken up at that moment
    duel: Duel | None = await instead() if instead and is_off else None
    return duel


async def _afterwards(ui: UI, match: FollowedMatch[Duel], was_open: bool) -> Duel | None:
    """Shows the scoreboard, which follows the other side to the end. Returns any rematch."""
    while True:
        shown, choice = match.latest, None
        if was_open and not (was_open := shown.is_open):
            await after_match(ui.session, shown.id)
        notes = await ui.session.db.read(_record, shown, match.near)
        async with match.until(partial(_has_moved_on, match, shown)):
            if not (choice := await _scoreboard(ui, match, partial(_choices, ui, match), notes)):
                await house.let_finish(match)
                return None
        if choice and isinstance(onward := await carry_out(ui, choice), Duel):
            return onward


def _has_moved_on(match: FollowedMatch[Duel], shown: Duel) -> bool:
    return (match.latest.state, match.latest.takers) != (shown.state, shown.takers)


def _choices(ui: UI, match: FollowedMatch[Duel]) -> Sequence[Choice]:
    session, duel = ui.session, match.latest
    other_id = duel.seats[1 - match.near].account_id

    async def rematch() -> Duel:
        game = session.settings.offered(duel.game)
        if duel.house:
            return await starting.against_house(session, game, duel.house)
        return await starting.seek(session, game, duel.live, other_id, rematch=True)

    is_over = match.side is not None and duel.state is State.FINISHED and (other_id or duel.house)
    choices = [Choice("R", "Rematch", rematch, check=offers.check_enabled)] if is_over else []
    if duel.code and duel.state is State.WAITING:
        choices.append(Choice("C", "Send to a friend", partial(waiting.invite, ui, match), "send"))
    for deal in range(DEALS):
        if not duel.is_sealed(deal) and any(side.turns[deal].game_id for side in duel.seats):
            act = partial(going_over.side_by_side, ui, duel, match.near, deal)
            choices.append(
                Choice(str(deal + 1), f"Go over deal {deal + 1}", act, f"deal {deal + 1}")
            )
    return choices + remarks.ways_out(ui, match)


def _record(tx: Transaction, duel: Duel, side: int) -> list[str]:
    own, other = duel.seats[side], duel.seats[1 - side]
    if duel.code and duel.state is State.WAITING:
        return [f"A friend can take it up with the code {duel.code}."]
    if duel.is_open or own.account_id is None or other.account_id is None:
        return []
    won, lost, drawn = lists.head_to_head(tx, own.account_id, other.account_id, duel.game)
    lines = [f"Against {other.name} you have won {won}, lost {lost} and drawn {drawn}."]
    if duel.rated and (rating := ratings.of_player(tx, own.account_id, duel.game)):
        lines.append(
            remarks.rating(duel.game_title, rating, ratings.change_by(tx, own.account_id, duel))
        )
    return lines
