"""Duels in text mode: word of the other side, and the scoreboard read out."""

from collections.abc import Iterable, Iterator, Sequence

from carddoor.app.remarks import duration
from carddoor.app.requests import Aside, Choice
from carddoor.features.matches import text
from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, Duel
from carddoor.features.matches.following import FollowedMatch, clock
from carddoor.features.matches.screen import Choices
from carddoor.sdk import words
from carddoor.ui.text.dialogue import Dialogue


def _results(match: FollowedMatch[Duel]) -> Iterator[str]:
    for deal in range(DEALS):
        ended = [side for side in match.others if match.turn(side, deal).ended_at]
        if result := remarks.deal_result(match, deal):
            yield result
        elif match.latest.live and match.latest.is_open:
            yield from (match.progress(side, deal) for side in ended)
    if not match.latest.is_open and match.latest.started_at:
        yield remarks.status(match)
    if away := remarks.absence(match, with_time=False):
        yield away
    elif told := {line for line in match.told if " has gone. " in line}:
        match.told -= told
        back = f"{match.name(1 - match.near)} is back."
        match.told.discard(back)
        if match.latest.awaits(1 - match.near):
            yield back


class DuelNarration(text.MatchNarration):
    deal: remarks.DuelDeal

    def heading(self) -> str:
        match, number = self.match, self.deal.number + 1
        other = match.latest.seats[1 - match.near].name
        return words.sentences(
            f"{match.latest.game_title} duel with {other}, deal {number} of {DEALS}.",
            "Carrying on where you left off." if self.seat.table.resumed else None,
            self.standing(),
        )

    def standing(self) -> str:
        deal, match = self.deal, self.match
        if not self.seat.in_play:
            return ""
        left = deal.closes_at and deal.closes_at - match.session.now
        time = clock(match.seconds_until(deal.closes_at))
        time = time if match.latest.live or not left else words.unabridged(duration(left))
        return f"{deal.rival} Time left: {time}."

    def results(self) -> Iterable[str]:
        return _results(self.match)


async def scoreboard(
    dialogue: Dialogue, match: FollowedMatch[Duel], choices: Choices, notes: Sequence[str]
) -> Choice | Aside | None:
    def catch_up() -> None:
        text.tell_once(dialogue, match, _results(match))
        text.tell_scores(dialogue, match)

    def describe() -> None:
        dialogue.say(*dict.fromkeys([*_results(match), remarks.status(match)]))
        text.tell_scores(dialogue, match, asked=True)

    duel = match.latest
    if match.count and match.side is not None:
        other = duel.seats[1 - match.near].name
        await text.count_in(
            dialogue, match, f"{duel.game_title} against {other}. {remarks.terms(duel)}."
        )
    if match.side is None:
        dialogue.say(f"{remarks.pairing(duel)}.")
    text.tell_once(dialogue, match, [*_results(match), remarks.status(match)])
    dialogue.say(*notes)
    return await text.choose(dialogue, "Duel", choices, catch_up, describe)
