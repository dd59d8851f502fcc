"""What the screens and text mode both say of a contest, as sentences and as tables."""

from collections.abc import Iterable
from typing import NamedTuple

from carddoor.domain.scores.standings import Standing
from carddoor.features.matches.contests import honours
from carddoor.features.matches.contests.field import VOID, Entrant, merit
from carddoor.features.matches.contests.fixtures import time_to_go
from carddoor.features.matches.contests.outlook import Outlook
from carddoor.features.matches.following import capital
from carddoor.plaintext import plural
from carddoor.sdk import words

MOST_ROWS = 100


class ResultRow(NamedTuple):
    place: int | None  # The house has none.
    name: str
    share: float  # It is the length of the row's bar, from 0 to 1.
    cells: tuple[str, ...]
    said: str  # Text mode says this after the name.
    is_own: bool


class DealMark(NamedTuple):
    """It is how one deal has gone for the caller."""

    score: str
    points: str
    is_next: bool


class ResultTable(NamedTuple):
    title: str
    lead: tuple[str, ...]
    headings: tuple[str, ...]
    rows: list[ResultRow]
    empty: str
    deals: tuple[DealMark, ...] = ()


def _some(entrants: list[Entrant], own: Entrant | None) -> list[Entrant]:
    """Keeps the best, and the caller wherever they stand."""
    return entrants[:MOST_ROWS] + [each for each in entrants[MOST_ROWS:] if each is own]


def terms(seen: Outlook) -> str:
    fixture = seen.fixture
    deals = f"{plural(fixture.deals, 'deal')} of {fixture.game_title}"
    if seen.is_over:
        return f"{deals}. Closed {seen.closes}."
    if seen.is_early:
        return f"{deals}. Opens {seen.opens}."
    weekly = ", and starts again" * fixture.repeats
    return f"{deals}. Closes in {time_to_go(fixture.closes_at - seen.now)}, {seen.closes}{weekly}."


def status(seen: Outlook) -> str:
    own, entrants = seen.own, seen.field
    if seen.fixture.voided:
        return "The sysop has voided it."
    if seen.is_over and not entrants.is_final:
        return honours.RESULT_FOLLOWS
    if seen.is_over:
        if own and own in entrants.winners:
            return f"You won, with {entrants.percentage(own):.1f}%!"
        won = f"{capital(honours.winners(entrants)) or 'Nobody'} won."
        return words.sentences(won, own and f"You came {honours.standing(entrants, own)}.")
    place = own and own.played and f"You are {honours.standing(entrants, own)}."
    onward = "N plays on." if own else "Press N to begin. You play each deal once."
    return words.sentences(place or None, onward if seen.may_deal else seen.barred)


def standings(seen: Outlook) -> ResultTable:
    fixture, entrants, own = seen.fixture, seen.field, seen.own

    def row(each: Entrant) -> ResultRow:
        share = entrants.percentage(each)
        cells = (f"{each.played}/{fixture.deals}", f"{each.points:,}", f"{share:.1f}")
        said = f"{share:.1f}%, {plural(each.points, 'matchpoint')}, {plural(each.played, 'deal')}"
        return ResultRow(each.place, capital(each.name), share / 100, cells, said, each is own)

    def mark(deal: int) -> DealMark:
        if not own or deal >= own.played:
            return DealMark("", "", seen.may_deal and deal == seen.played)
        if own.results[deal] == VOID:
            return DealMark("void", "0", False)
        points = f"{entrants.mark(own, deal):,}/{entrants.top(own):,}"
        return DealMark(f"{merit(own.results[deal])[0]:,}", points, False)

    shown = [each for each in entrants.entrants if each.counts or each is own]
    code = f" Code {fixture.code}." * (not fixture.is_public and not seen.is_over)
    return ResultTable(
        fixture.title,
        (terms(seen) + code, status(seen)),
        ("Deals", "Points", "%"),
        [] if fixture.voided else list(map(row, _some(shown, own))),
        "" if fixture.voided else "Nobody has entered.",
        tuple(map(mark, range(fixture.deals))) if own or seen.may_deal else (),
    )


def on_deal(seen: Outlook, deal: int) -> ResultTable:
    """Gives how the field did on a deal, which must be one that the caller may know of."""
    entrants, own = seen.field, seen.own
    played = entrants.on_deal(deal, own) if deal < seen.on_show else []
    placed = [each.results[deal] for each in played if each.place]
    first_with = {result: at for at, result in reversed(list(enumerate(placed, 1)))}

    def row(each: Entrant) -> ResultRow:
        score, points = merit(each.results[deal])[0], entrants.mark(each, deal)
        said = f"{words.points(score)}, {plural(points, 'matchpoint')}"
        share, cells = points / max(1, entrants.top(each)), (f"{score:,}", f"{points:,}")
        place = each.place and first_with[each.results[deal]]
        return ResultRow(place, capital(each.name), share, cells, said, each is own)

    rows = list(map(row, _some(played, own)))
    title = f"Deal {deal + 1} of {seen.fixture.deals}"
    sealed = "" if seen.is_over else "Its cards are sealed until the close."
    return ResultTable(
        title, (sealed, verdict(seen, deal)), ("Score", "Points"), rows, "Nobody played it."
    )


def verdict(seen: Outlook, deal: int) -> str:
    entrants, own = seen.field, seen.own
    if not own or own.result(deal) == VOID:
        return "You have no result on this deal."
    if not entrants.top(own):
        return "Matchpoints begin with a second entrant."
    points = f"{entrants.mark(own, deal):,} of {plural(entrants.top(own), 'matchpoint')}"
    return f"You have {points}{'' if entrants.is_final else ' so far'}."


def best_other(seen: Outlook, deal: int) -> str:
    if not (others := [each for each in seen.field.on_deal(deal) if each is not seen.own]):
        return "Nobody else has finished it."
    score = merit(others[0].results[deal])[0]
    return f"Best of {plural(len(others), 'other')}: {score:,}, by {others[0].name}."


def boards(seen: Outlook) -> ResultTable:
    most = max((team.points for team in seen.teams), default=0) or 1
    rows = [
        ResultRow(
            team.place,
            team.board.name,
            team.points / most,
            (str(len(team.best)), f"{team.points:,}"),
            f"{plural(team.points, 'matchpoint')}, by {words.series(it.name for it in team.best)}",
            seen.own in team.best,
        )
        for team in seen.teams
    ]
    lead = ("Each member board has the matchpoints of its best three players.",)
    return ResultTable("Boards", lead, ("Players", "Points"), rows, "No member board has entered.")


def running(table: list[Standing], account_id: int | None) -> ResultTable:
    most = max((each.points for each in table), default=0) or 1
    rows = [
        ResultRow(
            each.rank,
            each.user,
            each.points / most,
            (f"{each.played:,}", f"{each.won:,}", f"{each.points:,}"),
            f"{plural(each.points, 'matchpoint')}, {plural(each.played, 'week')}, {each.won:,} won",
            each.account_id == account_id,
        )
        for each in table
    ]
    lead = ("The matchpoints of all the weeks that have closed.",)
    return ResultTable(
        "Running table", lead, ("Weeks", "Won", "Points"), rows, "No week has closed."
    )


def read_out(rows: Iterable[ResultRow], most: int = 10) -> list[str]:
    """Gives a sentence for each of the first rows, and for the caller's own."""
    return [
        f"{f'{words.ordinal(row.place)}: ' if row.place else ''}{row.name}, {row.said}."
        for at, row in enumerate(rows)
        if at < most or row.is_own
    ]
