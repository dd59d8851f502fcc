"""Finding a score sheet, and from it or from one's own list, a game to go over."""

from datetime import date

from carddoor.app import remarks
from carddoor.config.values import BulletinKind
from carddoor.domain.clock import DAY, days_of
from carddoor.domain.play import records
from carddoor.domain.play.records import Record
from carddoor.domain.scores import seasons, statistics
from carddoor.domain.scores.standings import Standing
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.reports.sheets import BY_DAY, Sheet
from carddoor.reports.wording import month_name
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode
from carddoor.ui.text import dealing, replay, standings
from carddoor.ui.text.talk import LEAVE, Talk

_CHOICES = {
    "t": "this month's top ten",
    "l": "last month",
    "p": "past months",
    "c": "daily champions of the month",
    "d": "a day's scores",
    "e": "a day's daily deal",
    "a": "all-time highs",
    "y": "your statistics",
    "g": "go over a game of a player just listed",
}
_KINDS: dict[str, BulletinKind] = {
    "t": "top-ten",
    "l": "last-month",
    "p": "last-month",
    "c": "champions",
    "d": "daily",
    "e": "daily-deal",
    "a": "all-time",
}


async def browse(talk: Talk) -> None:
    if not (game := await talk.choose_game()):
        return
    sheet = await standings.tell(talk, game, "top-ten")
    key = await talk.choose("Scores", _CHOICES)
    while key:
        with talk.refusals():
            if key == "y":
                await _statistics(talk, game)
            elif key == "g":
                await _listed_games(talk, sheet)
            else:
                sheet = await _turn_to(talk, sheet, key)
        key = await talk.choose("Scores", _CHOICES, read_out=False)


async def _turn_to(talk: Talk, sheet: Sheet, key: str) -> Sheet:
    kind, when = _KINDS[key], sheet.when if key == "c" else None
    if key == "p" or kind in BY_DAY:
        when = await (_past_month(talk, sheet.game) if key == "p" else _day(talk))
        if not when:
            return sheet
    return await standings.tell(talk, sheet.game, kind, when)


async def _past_month(talk: Talk, game: AnySpec) -> date | None:
    if not (months := await talk.session.db.read(seasons.past_months, game.key)):
        raise Refusal("No month has ended yet.")
    return await talk.pick("Month", months, month_name)


async def _day(talk: Talk) -> date | None:
    today = talk.session.today
    talk.say(f"Enter for today, Y for yesterday, a day of this month, or a date such as {today}.")
    if (typed := await talk.command("Day")) in LEAVE:
        return None
    named = {"": today, "y": today - DAY} | {str(day.day): day for day in days_of(today)}
    try:
        day = named.get(typed.lstrip("0") or typed) or date.fromisoformat(typed)
    except ValueError:
        raise Refusal(f"That is not a day of this month, or a date such as {today}.") from None
    if day > today:
        raise Refusal("That day is still to come.")
    return day


async def _statistics(talk: Talk, game: AnySpec) -> None:
    if not (account_id := talk.session.account_id):
        raise Refusal("Guests have no statistics.")
    figures = await talk.session.db.read(statistics.of_player, account_id, game.key)
    talk.say(f"Your {game.title}, all months together.")
    talk.say(*(f"{label}: {value}." for label, value in remarks.statistics(game, figures)))


async def _listed_games(talk: Talk, sheet: Sheet) -> None:
    if not (rows := standings.rows(sheet)):
        raise Refusal("Nobody is listed.")
    if row := await talk.pick("Player", rows, lambda row: f"{row.user}, {row.points:,}"):
        finished = await talk.session.db.read(
            records.finished_by, row.account_id, sheet.game.key, _period(sheet, row)
        )
        mode = Mode.DAILY if sheet.kind == "daily-deal" else Mode.SCORED
        await _go_over_one(talk, [each for each in finished if each.mode is mode])


def _period(sheet: Sheet, row: Standing) -> tuple[date, date] | None:
    """The days whose games made this line."""
    if not (when := row.when or sheet.when):
        return None
    days = [when] if sheet.kind in (*BY_DAY, "champions") else days_of(when)
    return days[0], days[-1]


async def my_games(talk: Talk) -> None:
    session = talk.session
    if not (account_id := session.account_id):
        raise Refusal("A guest's games are not kept, but G goes over each one as it ends.")
    finished = [
        record
        for game in GAMES
        for record in await session.db.read(records.finished_by, account_id, game)
    ]
    await _go_over_one(talk, sorted(finished, key=lambda record: record.id, reverse=True))


async def _go_over_one(talk: Talk, finished: list[Record]) -> None:
    if not finished:
        raise Refusal("There is no finished game to go over.")
    record = await talk.pick("Game", finished, replay.title)
    if record and await replay.go_over(talk, record.id):
        await dealing.sit(talk, GAMES[record.game], Mode.PRACTICE, cards=parse_deal(record.cards))
