"""The daily deal's menus lead to today's deals, and through the calendar to those of other days."""

from datetime import date
from functools import partial

from carddoor.app.flows import dealing, scores, sharing
from carddoor.app.flows.menus import browse, game_choices, giving, which_game
from carddoor.app.flows.replays import Retry
from carddoor.app.play import solving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.domain.clock import month_of
from carddoor.domain.play import seating
from carddoor.features.daily import daily, grading, habit, screen, text
from carddoor.features.daily.dealing import ONE_ATTEMPT, for_practice
from carddoor.features.daily.habit import AtTodaysDeal
from carddoor.reports.wording import day_name
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Mode
from carddoor.ui.either import in_either_mode, showing

_pick_day = in_either_mode(showing(screen.DailyCalendar), text.pick_day)


async def daily_deal(ui: UI) -> None:
    if ui.session.player:
        await browse(ui, partial(_todays_menu, ui, with_calendar=True))
    else:
        await _show_table(ui, ui.session.last_game, dealing.JOIN_FIRST)


async def _today(ui: UI) -> dict[str, AtTodaysDeal]:
    return await ui.session.db.read(habit.today, ui.session.account_id or 0)


async def _todays_menu(ui: UI, with_calendar: bool = False) -> Menu:
    session, today = ui.session, await _today(ui)
    choices = game_choices(session, partial(_start, ui), lambda game: _status(ui, today[game.key]))
    done = {key: it.game_id for key, (it, *_) in today.items() if it and it.is_finished}
    if done:
        choices.append(
            Choice("C", "Share a result", partial(_share, ui, done), said="share a result")
        )
    if with_calendar:
        said = "the month's calendar, and past deals as practice"
        choices.append(Choice("M", "The month's calendar", partial(calendar, ui), said=said))
    is_graded = any(map(grading.can_be_graded, session.games))
    intro = words.sentences(
        "The daily deal is the same for everyone. You get one attempt at each game.",
        "It costs none of your games and has a table of its own.",
        f"In {names} it can always be won." if (names := dealing.with_solvers(ui)) else None,
        "It gets harder from Monday to Sunday." if is_graded else None,
    )
    return Menu("Which game", "Daily deal", choices, intro=[intro])


def _status(ui: UI, at: AtTodaysDeal) -> str:
    facts = [
        str(at.attempt or "not played"),
        at.place,
        f"{at.streak} days running" * (at.streak > 1),
    ]
    if all(facts) and not ui.is_text:  # A narrow screen has no room for all three.
        facts[0] = "won" * bool(at.attempt and at.attempt.is_won)
    return ", ".join(filter(None, facts))


async def look_first(ui: UI, game: AnySpec) -> None:
    """Goes to one game's deal from the front page, where nothing has said what it costs."""
    attempt, _, streak = (await _today(ui))[game.key]
    if not attempt and not ui.is_text:
        intro = words.sentences(
            "Everyone gets the same cards today. Dealing them uses your one attempt,",
            f"and none of your {game.unit}s.",
            f"It makes your streak {streak + 1:,} days." if streak else None,
        )
        deal = Choice("N", "Deal it now", giving(True), game=game)
        if not await browse(ui, Menu("Deal", f"{game.title} daily deal", [deal], intro=[intro])):
            return
    await _start(ui, game)


async def _start(ui: UI, game: AnySpec) -> None:
    attempt = await ui.session.db.read(daily.attempt, ui.session.account_id or 0, game.key)
    if attempt and attempt.finished:
        await _show_table(ui, game, ONE_ATTEMPT)
    else:
        await dealing.play(ui, game, Mode.DAILY)


async def _show_table(ui: UI, game: AnySpec, why: str = "", day: date | None = None) -> None:
    if why:
        ui.say(why)
    await dealing.retry(ui, await scores.browse(ui, game, "daily-deal", day, at_a_glance=True))


async def _share(ui: UI, done: dict[str, int]) -> None:
    choices = game_choices(
        ui.session,
        lambda game: sharing.share(ui, done[game.key]),
        among=lambda game: game.key in done,
    )
    await (
        choices[0].act() if len(choices) == 1 else browse(ui, Menu("Which game", "Share", choices))
    )


async def calendar(ui: UI) -> None:
    session = ui.session
    day: date | None = session.today
    while day:
        month = await session.db.read(habit.month, session.account_id or 0, day)
        if (day := await _pick_day(ui, month, day)) and month_of(day) == month.first:
            is_today = day == session.today
            await browse(ui, partial(_todays_menu, ui) if is_today else _past_menu(ui, month, day))


def _past_menu(ui: UI, month: habit.DailyMonth, day: date) -> Menu:
    attempts = month.days.get(day, {})
    choices = game_choices(
        ui.session,
        partial(_practise, ui, day),
        lambda game: str(attempts.get(game.key, "not played")),
    )

    async def show_scores() -> None:
        if game := await which_game(ui, ui.session.last_game):
            await _show_table(ui, game, day=day)

    choices.append(Choice("S", "That day's scores", show_scores, said="that day's scores"))
    intro = "A past deal is played as practice. It changes no score, streak or medal."
    return Menu("Which game", "Daily deal", choices, day_name(day), [intro])


async def _practise(ui: UI, day: date, game: AnySpec) -> None:
    session, cards = ui.session, None
    while not (found := await session.db.write(for_practice, game, day, cards)):
        rules = await session.db.read(seating.rules_in_force, game)
        [cards] = await solving.winnable_deals(session, rules, 1)
    await dealing.retry(ui, Retry(*found))
