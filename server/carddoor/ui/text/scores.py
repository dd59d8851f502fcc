"""Reads out one score table, and turns to another when a key is typed."""

from datetime import date

from carddoor.app.flows.scores import tabs
from carddoor.app.requests import CardOf, ScoreQuery, ScoreRow, ScoreTable
from carddoor.domain.clock import DAY, days_of, month_before
from carddoor.domain.scores.standings import Standing
from carddoor.errors import Refusal
from carddoor.reports import points
from carddoor.reports.sheet import Sheet
from carddoor.reports.sheets import kinds
from carddoor.reports.wording import month_name
from carddoor.sdk import words
from carddoor.ui.text.dialogue import LEAVE, Dialogue

_CHOICES = {
    "l": "last month",
    "p": "past months",
    "g": "go over a game of a player just listed",
    "k": "the card of a player just listed, or yours, with badges",
}


class Scores:
    _sheet: Sheet  # the last that was read out

    def __init__(self, dialogue: Dialogue, at_a_glance: bool) -> None:
        self._dialogue, self._at_a_glance = dialogue, at_a_glance
        self._told: ScoreTable | None = None

    async def present(self, table: ScoreTable) -> ScoreQuery | ScoreRow | CardOf | None:
        dialogue, is_first = self._dialogue, self._told is None
        if table is not self._told:
            self._told = table
            await dialogue.read_out(self._lines(table))
        if self._at_a_glance:
            return None
        choices = {tab.letter: tab.said for tab in tabs().values()} | _CHOICES
        choices |= {letter: turn.said for letter, turn in table.turns.items()}
        while key := await dialogue.choose("Scores", choices, read_out=is_first):
            is_first = False
            if key in table.turns:
                return table.turns[key].query
            with dialogue.refusals():
                if key == "k":
                    if card := await self._card(table):
                        return card
                elif wish := await (self._row() if key == "g" else self._query(table, key)):
                    return wish
        return None

    def _lines(self, table: ScoreTable) -> list[str]:
        if table.sheet:
            self._sheet = table.sheet
            return _spoken(table.sheet, self._dialogue.session.account_id)
        if not table.figures:
            return ["Guests have no statistics."]
        figures = (f"{label}: {value}." for label, value in table.figures)
        return [f"Your {table.query.game.title}, all months together.", *figures]

    async def _query(self, table: ScoreTable, key: str) -> ScoreQuery | None:
        today = self._dialogue.session.today
        kind = next((kind for kind, tab in tabs().items() if tab.letter == key), None)
        period = kinds()[kind].period if kind and kind in kinds() else None
        when: date | None = today
        if key == "p":
            if not table.past_months:
                raise Refusal("No month has ended yet.")
            when = await self._dialogue.pick("Month", table.past_months, month_name)
        elif key == "l":
            when = month_before(today)
        elif period == "month" and kind != "top-ten":
            when = self._sheet.when or today
        elif period == "day":
            when = await self._day(today)
        return table.query._replace(kind=kind or "last-month", day=when) if when else None

    async def _day(self, today: date) -> date | None:
        example = f"a date such as {today}"
        self._dialogue.say(f"Enter for today, Y for yesterday, a day of this month, or {example}.")
        if (typed := await self._dialogue.command("Day")) in LEAVE:
            return None
        named = {"": today, "y": today - DAY} | {str(day.day): day for day in days_of(today)}
        try:
            day = named.get(typed.lstrip("0") or typed) or date.fromisoformat(typed)
        except ValueError:
            raise Refusal(f"That is not a day of this month, or {example}.") from None
        if day > today:
            raise Refusal("That day is still to come.")
        return day

    async def _card(self, table: ScoreTable) -> CardOf | None:
        rows = _rows(table.sheet) if table.sheet and not table.sheet.kind.of_boards else []
        names = {row.account_id: row.user for row in rows}
        if player := self._dialogue.session.player:
            names.setdefault(player.id, player.handle)
        if not names:
            raise Refusal("Nobody is listed.")
        chosen = await self._dialogue.pick("Player", list(names), names.__getitem__)
        return CardOf(chosen) if chosen else None

    async def _row(self) -> ScoreRow | None:
        if not (rows := _rows(self._sheet)):
            raise Refusal("Nobody is listed.")
        prompt = "Board" if self._sheet.kind.of_boards else "Player"
        row = await self._dialogue.pick(prompt, rows, lambda row: f"{row.user}, {row.points:,}")
        return ScoreRow(self._sheet, row) if row else None


def _spoken(sheet: Sheet, viewer_id: int | None) -> list[str]:
    """Gives a sentence for each player, where a screen has columns."""
    lines = [
        f"{sheet.game.title}. {sheet.title}. {sheet.period}.",
        *(f"{each.label}: {each.text}." for each in sheet.highlights),
        *(_sentence(sheet, row, viewer_id) for row in _rows(sheet)),
        "" if sheet.lines else sheet.empty,
        sheet.footnote * sheet.footnote_is_read,
    ]
    return list(filter(None, lines))


def _rows(sheet: Sheet) -> list[Standing]:
    return [line.standing for line in (*sheet.lines, sheet.own) if line]


def _sentence(sheet: Sheet, row: Standing, viewer_id: int | None) -> str:
    lead = words.day(row.when) if sheet.is_diary and row.when else f"Rank {row.rank:,}"
    own = " (your board)" if sheet.kind.of_boards else " (you)"
    facts = sheet.facts(row) if sheet.facts else points.facts(sheet.game, row)
    name = row.user + own * (row.account_id == viewer_id)
    return f"{lead}: {', '.join([name, *filter(None, facts)])}."
