"""The screens and text mode both say these sentences."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from carddoor.app.play.seat import Seat
from carddoor.app.session import Session
from carddoor.domain.play.allowances import Allowance
from carddoor.domain.play.records import Record
from carddoor.domain.scores.overview import Overview
from carddoor.domain.scores.standings import Leaders
from carddoor.domain.scores.statistics import Statistics
from carddoor.games.catalog import title_of
from carddoor.games.rules import MOVE_LIMIT, Ending
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Mode

_MINUTE = timedelta(minutes=1)
_KINDS = {Mode.SCORED: "", Mode.DAILY: " daily deal"}


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def why_over(seat: Seat) -> str:
    game = seat.game
    match seat.ending:
        case Ending.WON | Ending.STUCK:
            return game.narrator.why_over(seat.play.position)
        case Ending.MOVE_LIMIT:
            return f"A {game.unit} ends at {MOVE_LIMIT:,} moves."
        case Ending.EXPIRED:
            return "Time is up."
    return seat.occasion.resigned.format(game.unit)


def table_commands(seat: Seat) -> str:
    """Says what can be typed at a table in text mode."""
    if not seat.in_play:
        return seat.occasion.afterwards(seat)
    aids = (
        "I gives a hint, U undoes, Y redoes, " * seat.is_practice
        + "U takes a move back, " * (seat.allows_undo and not seat.is_practice)
        + "E ends the deal, " * seat.occasion.goes_on
    )
    return f"{seat.game.narrator.keys} R describes the table, {aids}S scores, H help, X leaves."


def kind(record: Record) -> str:
    return title_of(record.game) + _KINDS.get(record.mode, f" {record.mode}")


def record_title(record: Record) -> str:
    won = ", won" if record.ending is Ending.WON else ""
    voided = ", voided by the sysop" if record.voided else ""
    return f"{kind(record)}, {words.day(record.day)}, {words.points(record.score)}{won}{voided}"


def earned(game: AnySpec, free_games: int) -> str:
    return f"You earned {plural(free_games, 'free ' + game.unit)}." if free_games else ""


def duration(span: timedelta) -> str:
    hours, minutes = divmod(-(-int(span.total_seconds()) // 60), 60)
    return f"{hours} h{f' {minutes} min' * bool(minutes)}" if hours else f"{minutes} min"


def games_left(game: AnySpec, allowance: Allowance, today: date) -> str:
    count = plural(allowance.left, game.unit) if allowance.left else f"No {game.unit}s"
    when = "today" if allowance.day >= today else f"for {short_date(allowance.day)}"
    return f"{count} left {when}"


def out_of_games(session: Session, game: AnySpec) -> str:
    overview = session.overviews[game.key]
    assert overview.progress  # only a player can run out
    allowance, a_day = (
        overview.progress.allowance,
        session.settings.for_game(game.key).games_per_day,
    )
    left = games_left(game, allowance, session.today)
    if not a_day:
        return f"{left}. Scored {game.title} is closed on this board."
    more = f"{a_day:,} more at midnight, in {duration(allowance.until_midnight)}"
    return f"{left}. {more}. {making_up(overview)}"


def making_up(overview: Overview) -> str:
    """Tells a player who is out of games whether they can make up a day."""
    if overview.missed_since_joining:
        return "You can make up a day that you missed."
    if overview.missed_days:
        return "You can also play a day from before you joined."
    if overview.progress and overview.progress.allowance.makeups_left:
        return "You have no missed day to make up."
    return "No more days can be made up today."


def kept(session: Session, game: AnySpec) -> dict[Mode, str]:
    """Describe each game that is waiting for the player, and say for how long."""
    names = {Mode.SCORED: game.unit.title(), Mode.DAILY: "Daily deal", Mode.PRACTICE: "Practice"}

    def term(until: datetime | None) -> str:
        return f" for {duration(max(until - session.now, _MINUTE))}" if until else ""

    waiting = (each for each in session.overviews[game.key].kept if each.mode in names)
    return {each.mode: f"{names[each.mode]} kept{term(each.expires_at)}" for each in waiting}


def expired(games: Sequence[Record]) -> str:
    names = words.series(f"{kind(each)} ({words.points(each.score)})" for each in games)
    return f"Midnight ended what you left unfinished: {names}. The points count."


def leaders(level: Leaders, most: int = 3) -> str:
    """Names those who are level at the top."""
    first, in_all = level
    names = [row.user for row in first[: most if in_all <= most else most - 1]]
    more = [plural(in_all - len(names), "other")] if in_all > len(names) else []
    return words.series([*names, *more]) if names else ""


def statistics(game: AnySpec, own: Statistics) -> list[tuple[str, str]]:
    day, season, units = own.best_day, own.best_season, f"{game.unit.title()}s"
    return [
        ("Points", f"{own.points:,}"),
        (f"{units} played", f"{own.played:,}"),
        (f"{units} won", f"{own.won:,} ({own.won / max(1, own.played):.0%})"),
        (f"Average {game.unit}", f"{own.points // max(1, own.played):,}"),
        (f"Best {game.unit}", f"{own.best_game:,}"),
        ("Best day", f"{day[0]:,} on {short_date(day[1])} {day[1].year}" if day else "none"),
        ("Best month", f"{season[0]:,} in {season[1]:%b %Y}" if season else "none"),
        ("Days played", f"{own.days_played:,}"),
        ("Last played", f"{own.last_played:%d %b %Y}".lstrip("0") if own.last_played else "never"),
    ]
