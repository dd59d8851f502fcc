"""What every format's pages share in text mode."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, cast

from carddoor.app.play.seat import Seat
from carddoor.app.requests import Aside, Choice
from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.match import State
from carddoor.features.matches.screen import Choices
from carddoor.features.matches.table import MatchDeal
from carddoor.plaintext import SLASHES
from carddoor.terminal.connection import HANG_UP_KEYS
from carddoor.ui.text.dialogue import LEAVE, Dialogue, listed
from carddoor.ui.text.table import SpokenParts

_LAST_MINUTE = 60


def tell_once(dialogue: Dialogue, match: FollowedMatch[Any], lines: Iterable[str]) -> None:
    fresh = [line for line in dict.fromkeys(lines) if line not in match.told]
    match.told.update(fresh)
    dialogue.say(*fresh)


def tell_scores(
    dialogue: Dialogue, match: FollowedMatch[Any], deal: int | None = None, asked: bool = False
) -> None:
    """Gives the running scores in that deal, or else in the one that each seat is on.

    Unless they are asked for they are rationed, for the sake of whoever listens.
    """
    now = asyncio.get_running_loop().time()
    if match.latest.state is not State.PLAYING or (now < match.quiet_until and not asked):
        return
    for seat in match.others:
        at = match.latest.seats[seat].at if deal is None else deal
        if at < match.latest.deals and not (turn := match.turn(seat, at)).ended_at:
            # Only the last line is remembered, since a move taken back brings an old score again.
            line, whose = match.progress(seat, at), f"{seat}/{at} "
            last = {each for each in match.told if each.startswith(whose)}
            if (turn.score or last) and whose + line not in last:
                match.told ^= {*last, whose + line}
                match.quiet_until = now + match.session.services.limits.commentary
                dialogue.say(line)


class MatchNarration(SpokenParts):
    """These are the words at a table that has a clock, and other seats to beat."""

    def __init__(self, dialogue: Dialogue, seat: Seat) -> None:
        super().__init__(dialogue, seat)
        self.deal, self._is_warned = cast(MatchDeal, seat.occasion), False
        self.match = self.deal.match

    def results(self) -> Iterable[str]:
        """Gives the sentences that are each said once, and at once."""
        return ()

    def catch_up(self, has_moved: bool) -> None:
        deal, match, in_play = self.deal, self.match, self.seat.in_play
        if in_play and match.turn(match.near, deal.number).ended_at:
            return  # the game's own end is told first
        tell_once(self.dialogue, match, self.results())
        # After every move, several rivals' scores would drown out the player's own cards.
        asked = has_moved and in_play and len(match.others) == 1
        tell_scores(self.dialogue, match, deal.number, asked)
        is_late = in_play and 0 < match.seconds_until(deal.closes_at) <= _LAST_MINUTE
        if is_late and not self._is_warned:
            self._is_warned = True
            self.dialogue.say("One minute left.")


async def count_in(dialogue: Dialogue, match: FollowedMatch[Any], preface: str) -> None:
    """Counts aloud until it is cancelled, and reads no line."""
    connection = dialogue.session.connection
    dialogue.say(preface)
    try:
        while True:
            dialogue.say(f"{(count := match.count)}.")
            await match.reached(lambda: 0 < match.count < count)
    finally:
        if connection.is_terminal:  # they were meant for whatever the count has interrupted
            hang_ups = [key for key in connection.keys if key.key in HANG_UP_KEYS]
            connection.keys.clear()
            connection.keys.extend(hang_ups)


async def choose(
    dialogue: Dialogue,
    prompt: str,
    choices: Choices,
    catch_up: Callable[[], None],
    describe: Callable[[], None],
) -> Choice | Aside | None:
    """Says what is new until a choice is typed. Any other line has the whole described again."""
    keys: list[str] = []

    def tell_news() -> None:
        catch_up()
        labels = [f"{each.key}: {each.said or each.label}." for each in choices()]
        if labels != keys[:-1] or not keys:
            keys[:] = *labels, *listed({"x": "go back"})
            dialogue.say(*keys)

    with dialogue.listening(tell_news):
        tell_news()
        while (typed := await dialogue.command(prompt) or "enter") not in LEAVE:
            if typed.startswith(SLASHES):
                return Aside(dialogue.as_typed.strip()[1:])
            for choice in choices():
                if typed in (choice.key.lower(), choice.label.lower()):
                    return choice
            describe()
            dialogue.say(*keys)
    return None
