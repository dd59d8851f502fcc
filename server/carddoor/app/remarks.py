"""Sentences that the screens and text mode both say."""

from datetime import date, timedelta

from carddoor.app.session import Session
from carddoor.domain.play.allowances import Allowance
from carddoor.domain.play.overview import Overview
from carddoor.domain.scores.statistics import Statistics
from carddoor.games.catalog import GAMES
from carddoor.games.rules import MOVE_LIMIT, AnyPlay, Ending
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec
from carddoor.sdk.spec import spec_of
from carddoor.store.schema import Mode


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def why_over(play: AnyPlay, ending: Ending) -> str:
    match ending:
        case Ending.WON | Ending.STUCK:
            return spec_of(play).narrator.why_over(play.position)
        case Ending.MOVE_LIMIT:
            return f"A {play.game.unit} ends at {MOVE_LIMIT:,} moves."
        case Ending.EXPIRED:
            return f"The day ended with this {play.game.unit} unfinished."
    return f"You ended the {play.game.unit} and kept its points."


def earned(game: AnySpec, free_games: int) -> str:
    return f"You earned {plural(free_games, 'free ' + game.unit)}." if free_games else ""


def duration(span: timedelta) -> str:
    hours, minutes = divmod(-(-int(span.total_seconds()) // 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def games_left(game: AnySpec, allowance: Allowance, today: date) -> str:
    count = plural(allowance.left, game.unit) if allowance.left else f"No {game.unit}s"
    when = "today" if allowance.day >= today else f"for {short_date(allowance.day)}"
    return f"{count} left {when}"


def next_games(game: AnySpec, allowance: Allowance, games_per_day: int) -> str:
    if not games_per_day:
        return f"Scored {game.title} is closed on this board."
    return f"{games_per_day:,} more at midnight, in {duration(allowance.until_midnight)}."


def making_up(overview: Overview) -> str:
    """Whether a day can be made up, for a player who is out of games."""
    if overview.missed_days:
        return "You can make up a day that you missed."
    if overview.progress and overview.progress.allowance.makeups_left:
        return "You have no missed day to make up."
    return "No more days can be made up today."


def daily_status(overview: Overview) -> str:
    if Mode.DAILY in overview.open_modes:
        status = "in progress"
    else:
        status = f"{overview.daily.score:,} points" if overview.daily else "not played"
    return f"{status}, {overview.streak} days running" if overview.streak > 1 else status


def games_to_learn(session: Session) -> list[AnySpec]:
    """Those of which the caller has had neither the guided hand nor a scored game."""
    unguided = (game for key, game in GAMES.items() if key not in session.preferences.guided)
    return [game for game in unguided if not session.overviews[game.key].has_played]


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
        ("Daily deal streak", plural(own.streak, "day")),
    ]
