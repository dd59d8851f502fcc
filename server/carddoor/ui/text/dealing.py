"""The ways to a table: scored games, make-up days, the daily deal, practice and guided hands."""

from datetime import date

from carddoor.app import remarks
from carddoor.app.seat import Seat
from carddoor.domain.play.seating import NoGamesLeft
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.sdk import AnySpec, words
from carddoor.sdk.lessons import Lesson
from carddoor.store.schema import Mode
from carddoor.ui.text import standings
from carddoor.ui.text.table import Next, Sitting
from carddoor.ui.text.talk import BACK, GAME_KEYS, Talk

JOIN_FIRST = "Guests play practice games. J joins, to play for points."


async def sit(
    talk: Talk,
    game: AnySpec,
    mode: Mode,
    *,
    makeup_day: date | None = None,
    cards: Deal | None = None,
    lesson: Lesson | None = None,
) -> None:
    """One game after another, until the player leaves. Raises Refusal."""
    session, wish = talk.session, Next.NEW_DEAL
    while wish is not Next.LEAVE:
        seat = await Seat.take(
            session, game, mode, makeup_day=makeup_day, cards=cards, lesson=lesson
        )
        async with seat:
            wish = await Sitting(talk, seat).play()
        makeup_day = cards = lesson = None
        if wish is Next.SAME_DEAL:
            mode, cards = Mode.PRACTICE, seat.play.deal


async def play(talk: Talk, game: AnySpec, makeup_day: date | None = None) -> None:
    """For points; but a guest practises."""
    session = talk.session
    while True:
        try:
            mode = Mode.SCORED if session.player else Mode.PRACTICE
            return await sit(talk, game, mode, makeup_day=makeup_day)
        except NoGamesLeft:
            await session.refresh_overviews()
        talk.say(out_of_games(talk, game))
        choices = {"m": "make up a day"} if session.overviews[game.key].missed_days else {}
        key = await talk.choose("Instead", choices | {"p": "practice"})
        if key == "p":
            return await sit(talk, game, Mode.PRACTICE)
        if not (key and (makeup_day := await _missed_day(talk, game))):
            return None


def out_of_games(talk: Talk, game: AnySpec) -> str:
    session, overview = talk.session, talk.session.overviews[game.key]
    if not overview.progress:
        return JOIN_FIRST
    allowance, a_day = (
        overview.progress.allowance,
        session.settings.for_game(game.key).games_per_day,
    )
    return words.sentences(
        f"{remarks.games_left(game, allowance, session.today)}.",
        words.unabridged(remarks.next_games(game, allowance, a_day)),
        remarks.making_up(overview) if a_day else None,
    )


async def make_up(talk: Talk) -> None:
    if not talk.session.player:
        raise Refusal(JOIN_FIRST)
    if (game := await talk.choose_game()) and (day := await _missed_day(talk, game)):
        await play(talk, game, day)


async def _missed_day(talk: Talk, game: AnySpec) -> date | None:
    session = talk.session
    await session.refresh_overviews()
    overview = session.overviews[game.key]
    if overview.progress and overview.progress.allowance.left:
        left = remarks.games_left(game, overview.progress.allowance, session.today)
        raise Refusal(f"{left}. A day can be made up once you have none.")
    if Mode.SCORED in overview.open_modes:
        raise Refusal(f"Finish or end the {game.unit} that you have open first.")
    if not overview.missed_days:
        raise Refusal(remarks.making_up(overview))
    days = {day.day: day for day in overview.missed_days}
    names = words.series(f"{day:%A} {day.day}" for day in days.values())
    while True:
        talk.say(f"In {session.today:%B} you missed {names}.")
        talk.say("Type the day of the month to make up. Enter goes back.")
        if (typed := await talk.command("Day")) in BACK:
            return None
        if day := days.get(words.number(typed) or 0):
            return day


async def daily_deal(talk: Talk) -> None:
    session = talk.session
    if not session.player:
        raise Refusal(JOIN_FIRST)
    await session.refresh_overviews()
    talk.say("The daily deal is the same for everyone. You get one attempt at each game.")
    if game := await talk.choose_game(
        lambda each: remarks.daily_status(session.overviews[each.key])
    ):
        attempt = session.overviews[game.key].daily
        if attempt and attempt.finished:
            talk.say("You have had your one attempt at today's deal.")
            await standings.tell(talk, game, "daily-deal")
        else:
            await sit(talk, game, Mode.DAILY)


async def practise(talk: Talk) -> None:
    session = talk.session
    talk.say("Practice is unlimited and unscored, with hints and undo.")
    while True:
        winnable = session.preferences.winnable_practice
        choices = {key: game.title for key, game in GAME_KEYS.items()}
        choices["w"] = f"deal only TriPeaks games that can be won, now {words.on_off(winnable)}"
        if (key := await talk.choose("Practice", choices)) != "w":
            break
        await session.prefer(winnable_practice=not winnable)
    if key:
        await sit(talk, GAME_KEYS[key], Mode.PRACTICE)


async def learn(talk: Talk) -> None:
    talk.say("A guided hand shows you a game, move by move. It is not scored.")
    if game := await talk.choose_game():
        await talk.session.prefer(
            guided=tuple(sorted({*talk.session.preferences.guided, game.key}))
        )
        await sit(talk, game, Mode.PRACTICE, lesson=game.lesson)
