"""Text mode reads out a month of daily deals, and asks for a day of it."""

from datetime import date

from carddoor.domain.clock import days_of, month_after, month_before, month_of
from carddoor.features.daily.habit import DailyMonth
from carddoor.reports.wording import month_name
from carddoor.sdk import words
from carddoor.ui.text.dialogue import BACK, Dialogue

_MARKS = {"won": "Won", "played": "Played, but not won", "missed": "Missed"}


async def pick_day(dialogue: Dialogue, month: DailyMonth, day: date) -> date | None:
    """Gives the day that is picked, or one of another month to turn to."""
    days = [each for each in days_of(month.first) if each <= month.today]
    standing = "; ".join(filter(None, (month.standing, month.prospect)))
    dialogue.say(f"Daily deals, {month_name(month.first)}: {standing}.")
    for mark, heading in _MARKS.items():
        if marked := [words.ordinal(each.day) for each in days if month.mark(each) == mark]:
            dialogue.say(f"{heading}: the {words.series(marked)}.")
    others = {"p": month_before(month.first), "n": month_after(month.first)}
    others = {
        key: each
        for key, each in others.items()
        if month_of(month.joined_on) <= each <= month.today
    }
    turns = ", P for the month before" * ("p" in others) + ", N for the next" * ("n" in others)
    choices = others | {name(each.day): each for each in days for name in (str, words.ordinal)}
    while True:
        dialogue.say(f"Type a day from 1 to {len(days)} for its deals{turns}. Enter goes back.")
        if (typed := await dialogue.command("Day")) in BACK:
            return None
        if chosen := choices.get(typed.lstrip("0")):
            return chosen
