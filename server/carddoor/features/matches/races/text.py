"""A race in text mode."""

from collections.abc import Iterable

from carddoor.app.requests import Aside, Choice
from carddoor.features.matches import text, waiting
from carddoor.features.matches.following import FollowedMatch, clock
from carddoor.features.matches.races import remarks
from carddoor.features.matches.races.rules import Race, Round
from carddoor.features.matches.screen import Choices
from carddoor.sdk import words
from carddoor.ui.text.dialogue import Dialogue


class RaceNarration(text.MatchNarration):
    def heading(self) -> str:
        match = self.match
        others = words.series(match.latest.seats[seat].name for seat in match.others)
        time = clock(match.seconds_until(self.deal.closes_at))
        return f"{match.latest.game_title} race with {others}. Time left: {time}."

    def standing(self) -> str:
        if not self.seat.in_play:
            return ""
        field = remarks.runners(self.match, self.seat.play)
        scores = ", ".join(f"{each.name} {each.score:,}" for each in field)
        return f"{scores}. Time left: {clock(self.match.seconds_until(self.deal.closes_at))}."

    def results(self) -> Iterable[str]:
        return remarks.results(self.match)


async def track(
    dialogue: Dialogue, room: FollowedMatch[Race], heat: FollowedMatch[Round], choices: Choices
) -> Choice | Aside | None:
    if heat.count:
        await text.count_in(
            dialogue, heat, f"Round {len(room.latest.rounds)}, {heat.latest.game_title}."
        )

    def news() -> list[str]:
        after = [] if room.latest.round_in_play else [remarks.totals(room), remarks.onward(room)]
        return [*remarks.results(heat), *([] if heat.latest.is_open else after)]

    def catch_up() -> None:
        text.tell_once(dialogue, heat, news())
        text.tell_scores(dialogue, heat)
        waiting.tell_comings(dialogue, room)

    def describe() -> None:
        scores = (heat.progress(each.seat, 0) for each in remarks.runners(heat))
        dialogue.say(*((remarks.status(heat), *scores) if heat.latest.is_open else news()))

    if heat.latest.is_open:
        text.tell_once(dialogue, heat, [remarks.status(heat)])
    return await text.choose(dialogue, "Race", choices, catch_up, describe)
