"""The daily deal's menu leads to each game's deal, or to its scores once that is finished."""

from functools import partial

from carddoor.app.flows import dealing, scores
from carddoor.app.flows.menus import browse, game_choices
from carddoor.app.flows.room import sharing
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily, grading
from carddoor.features.daily.dealing import ONE_ATTEMPT
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Mode


async def daily_deal(ui: UI) -> None:
    session = ui.session
    if not (account_id := session.account_id):
        await _show_table(ui, session.last_game, dealing.JOIN_FIRST)
        return

    async def menu() -> Menu:
        await session.db.flush_for(account_id)
        today = await session.db.read(_today, account_id)
        choices = game_choices(session, partial(_start, ui), lambda game: _status(*today[game.key]))
        done = {key: each.game_id for key, (each, _) in today.items() if each and each.finished}
        if done:
            share = partial(_share, ui, done)
            choices.append(Choice("C", "Share a result", share, said="share a result"))
        is_graded = any(map(grading.can_be_graded, session.games))
        intro = words.sentences(
            "The daily deal is the same for everyone. You get one attempt at each game.",
            "It costs none of your games and has a table of its own.",
            f"In {names} it can always be won." if (names := dealing.with_solvers(ui)) else None,
            "It gets harder from Monday to Sunday." if is_graded else None,
        )
        return Menu("Which game", "Daily deal", choices, intro=[intro])

    await browse(ui, menu)


def _today(tx: Transaction, account_id: int) -> dict[str, tuple[daily.Attempt | None, int]]:
    return {
        game: (daily.attempt(tx, account_id, game), daily.streak(tx, account_id, game))
        for game in GAMES
    }


def _status(attempt: daily.Attempt | None, streak: int) -> str:
    status = "not played"
    if attempt:
        status = f"{attempt.score:,} points" if attempt.finished else "in progress"
    return f"{status}, {streak} days running" if streak > 1 else status


async def _start(ui: UI, game: AnySpec) -> None:
    attempt = await ui.session.db.read(daily.attempt, ui.session.account_id or 0, game.key)
    if attempt and attempt.finished:
        await _show_table(ui, game, ONE_ATTEMPT)
    else:
        await dealing.play(ui, game, Mode.DAILY)


async def _show_table(ui: UI, game: AnySpec, why: str) -> None:
    ui.say(why)
    await dealing.retry(ui, await scores.browse(ui, game, "daily-deal", at_a_glance=True))


async def _share(ui: UI, done: dict[str, int]) -> None:
    choices = game_choices(
        ui.session,
        lambda game: sharing.share(ui, done[game.key]),
        among=lambda game: game.key in done,
    )
    await (
        choices[0].act() if len(choices) == 1 else browse(ui, Menu("Which game", "Share", choices))
    )
