"""These flows lead to a table, for scored games, make-up days, practice and guided hands."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from carddoor.app import remarks
from carddoor.app.flows import table
from carddoor.app.flows.menus import MenuEntry, browse, game_choices, giving, offered, which_game
from carddoor.app.flows.replays import Retry
from carddoor.app.play import practice_options
from carddoor.app.play.occasion import Practice
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu, MissedDays, Question, Wish
from carddoor.app.session import Session
from carddoor.domain.play import allowances, codes, records
from carddoor.domain.play.codes import Rival
from carddoor.domain.play.seating import NoGamesLeft, kept_games
from carddoor.domain.scores import overview
from carddoor.domain.scores.overview import Overview
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay
from carddoor.hooks import CallHook
from carddoor.plaintext import plural, printable
from carddoor.sdk import AnySpec, Deal, Lesson, Option, words
from carddoor.store.schema import Mode

# Each answer is a guided hand of a game that is not a solitaire.
LEARN_MENU = CallHook[MenuEntry]()

JOIN_FIRST = "Guests play practice games. J joins, to play for points."

_OPTION_KEYS = "DOAELMSUYZ"
_KEPT_CHOICES = {
    Mode.DAILY: ("D", "Go on with the daily deal"),
    Mode.PRACTICE: ("P", "Go on with practice"),
}


async def play(
    ui: UI,
    game: AnySpec,
    mode: Mode = Mode.SCORED,
    *,
    makeup_day: date | None = None,
    cards: Deal | None = None,
    lesson: Lesson | None = None,
    start: AnyPlay | None = None,
    rival: Rival | None = None,
    seat: Seat | None = None,
) -> None:
    """Plays one deal after another until the player leaves. A guest's are all practice.

    The keyword arguments are for the first deal alone. `seat` is one that is already taken.
    """
    session = ui.session
    mode = mode if session.player else Mode.PRACTICE
    while True:
        session.last_game = game
        if (cards or lesson or start) and not await _may_replace_practice(ui, game):
            return
        occasion = Practice(rival) if rival else mode
        try:
            seat = seat or await Seat.take(
                session,
                game,
                occasion,
                makeup_day=makeup_day,
                cards=cards,
                lesson=lesson,
                start=start,
            )
        except NoGamesLeft:
            if not (instead := await _out_of_games(ui, game)):
                return
            mode, makeup_day = instead
            continue
        if makeup_day and seat.table.day != makeup_day:  # another node dealt, or midnight came
            session.announce(f"This {game.unit} comes first: {words.day(makeup_day)} is unspent.")
        bookmark = f"resume {seat.table.id} {rival.code if rival else ''}".strip()
        async with seat:
            with session.bookmarked(bookmark):
                outcome = await table.sit(ui, seat)
        if outcome is Wish.LEAVE:
            return
        makeup_day = cards = lesson = start = rival = seat = None
        if isinstance(outcome, Retry):
            game, start, mode = outcome.game, outcome.start, Mode.PRACTICE


async def _may_replace_practice(ui: UI, game: AnySpec) -> bool:
    """A chosen deal takes a kept practice game's place. Scripts expect no question in text mode."""
    session = ui.session
    if ui.is_text or not session.account_id:
        return True
    if not await session.db.read(_has_begun_practice, session.account_id, game.key):
        return True
    choices = [Choice("Y", "Give it up", giving(True)), Choice("N", "Keep it", giving(False))]
    intro = [f"This deal would take the place of the practice {game.unit} that you have kept."]
    return bool(await browse(ui, Menu("Give it up", game.title, choices, intro=intro)))


def _has_begun_practice(tx: Transaction, account_id: int, game: str) -> bool:
    kept = kept_games(tx, account_id, game)
    return any(records.get(tx, each.game_id).moves for each in kept if each.mode is Mode.PRACTICE)


async def from_the_menu(ui: UI, game: AnySpec) -> None:
    """Text mode deals at once, as scripts expect. The full screen first says what that costs."""
    mode: Mode | None = Mode.SCORED
    if not ui.is_text and (account_id := ui.session.account_id):
        own = await ui.session.db.read(overview.of_game, account_id, game.key)
        if menu := _before_dealing(ui.session, game, own):
            mode = await browse(ui, menu)
    if mode:
        await play(ui, game, mode)


def _before_dealing(session: Session, game: AnySpec, own: Overview) -> Menu | None:
    """Gives no menu if there is a scored game to go on with, or nothing to spend and none kept."""
    kept, left = own.open_modes, own.progress.allowance.left if own.progress else 0
    if Mode.SCORED in kept or not (own.progress and (left or kept)):
        return None
    games_left = remarks.games_left(game, own.progress.allowance, session.today)
    cost = f"Dealing spends {'one' if left > 1 else 'it'}, and its points count for the month."
    deal = f"Deal a scored {game.unit}" if left else "See what else there is"
    choices = [Choice("N", deal, giving(Mode.SCORED), game=game)]
    choices += (
        Choice(*_KEPT_CHOICES[mode], giving(mode), game=game)
        for mode in kept
        if mode in _KEPT_CHOICES
    )
    if Mode.PRACTICE not in kept:
        choices.append(Choice("P", "Practise", giving(Mode.PRACTICE), "costs nothing", game=game))
    intro = [words.sentences(f"{games_left}.", cost if left else None)]
    return Menu("Which one", game.title, choices, intro=intro)


async def retry(ui: UI, wanted: Retry | None) -> None:
    if wanted:
        await play(ui, wanted.game, Mode.PRACTICE, start=wanted.start)


async def _out_of_games(ui: UI, game: AnySpec) -> tuple[Mode, date | None] | None:
    async def made_up() -> tuple[Mode, date] | None:
        return (Mode.SCORED, day) if (day := await _missed_day(ui, game)) else None

    await ui.session.refresh_overviews()
    practise = giving((Mode.PRACTICE, None))
    choices = [Choice("P", "Practise", practise, "unlimited and unscored", "practice")]
    if days := ui.session.overviews[game.key].missed_days:
        choices.insert(
            0, Choice("M", "Make up a day", made_up, f"{len(days)} to pick from", "make up a day")
        )
    menu = Menu("Instead", game.title, choices, intro=[remarks.out_of_games(ui.session, game)])
    instead: tuple[Mode, date | None] | None = await browse(ui, menu)
    return instead


async def make_up(ui: UI) -> None:
    session = ui.session
    if not session.player:
        raise Refusal(JOIN_FIRST)
    games = (session.last_game, *session.games)
    likeliest = next((each for each in games if session.overviews[each.key].missed_days), games[0])
    if (game := await which_game(ui, likeliest)) and (day := await _missed_day(ui, game)):
        await play(ui, game, makeup_day=day)


async def _missed_day(ui: UI, game: AnySpec) -> date | None:
    session = ui.session
    await session.refresh_overviews()
    overview = session.overviews[game.key]
    if overview.progress and overview.progress.allowance.left:
        left = remarks.games_left(game, overview.progress.allowance, session.today)
        raise Refusal(f"{left}. A day can be made up once you have none.")
    if Mode.SCORED in overview.open_modes:
        raise Refusal(f"Finish or end the {game.unit} that you have open first.")
    if not overview.missed_days:
        raise Refusal(remarks.making_up(overview))
    marks = await session.db.read(allowances.calendar, session.account_id or 0, game.key)
    count = plural(session.settings.for_game(game.key).games_per_day, game.unit)
    offer = f"Pick a day, and get {count} of {game.title} to play now."
    return await ui.pick_day(MissedDays(offer, marks, overview.joined_on))


def with_solvers(ui: UI) -> str:
    titles = [game.title for game in ui.session.games if game.winnable]
    return words.series(titles) if titles else ""


async def practice(ui: UI) -> None:
    session = ui.session

    def status(game: AnySpec) -> str:
        return "in progress" if Mode.PRACTICE in session.overviews[game.key].open_modes else ""

    async def toggle() -> bool:
        await session.prefer(winnable_practice=not session.preferences.winnable_practice)
        return True

    async def menu() -> Menu:
        await session.refresh_overviews()
        choices = game_choices(session, lambda game: play(ui, game, Mode.PRACTICE), status)
        choices.append(
            Choice("C", "A deal by its code", partial(_by_code, ui), said="a deal by its code")
        )
        if game := next((each for each in session.games if each.numbered_deal), None):
            label = f"A numbered {game.title} deal"
            choices.append(Choice("N", label, partial(_numbered, ui, game), said="a numbered deal"))
        if names := with_solvers(ui):
            now = words.on_off(session.preferences.winnable_practice)
            said = f"deal only {names} games that can be won, now {now}"
            choices.append(Choice("W", "Only deals that can be won", toggle, now, said))
        choices += _option_choices(ui, {choice.key for choice in choices})
        intro = "Practice is unlimited and unscored. U undoes a move, Y redoes it and I hints."
        return Menu("Practice", "Practice", choices, intro=[intro])

    while await browse(ui, menu):  # after a toggle, text mode too asks again
        pass


def _option_choices(ui: UI, taken: set[str]) -> Iterator[Choice]:
    """Gives a choice for each option that players may set. It turns to the option's next value."""
    session = ui.session

    async def turn(game: AnySpec, option: Option) -> bool:
        await practice_options.choose_next(session, game, option)
        return True

    offered = [(game, option) for game in session.games for option in game.options if option.label]
    keys = (key for key in _OPTION_KEYS if key not in taken)
    for (game, option), key in zip(offered, keys, strict=False):
        value = practice_options.value_of(session, game, option)
        now = words.on_off(value) if isinstance(value, bool) else str(value)
        label = f"{option.label} in {game.title}"
        said = f"{label[0].lower()}{label[1:]}, now {now}"
        yield Choice(key, label, partial(turn, game, option), now, said)


async def _by_code(ui: UI) -> None:
    async def check(typed: str) -> None:
        if typed.strip():
            await ui.session.db.read(codes.find, typed)

    intro = ["Type the code that came with a shared game, or paste its whole last line."]
    typed = await ui.ask(Question("Code", "A shared deal", intro, check, longest=400))
    if typed and typed.strip():
        await practise_code(ui, typed)


async def practise_code(ui: UI, typed: str) -> None:
    key, deal, rival = await ui.session.db.read(codes.find, typed)
    await play(ui, ui.session.settings.offered(key), Mode.PRACTICE, cards=deal, rival=rival)


def numbered_deal(game: AnySpec, typed: str) -> Deal:
    if not game.numbered_deal:
        raise Refusal(f"{game.title} has no numbered deals.")
    if (number := words.number(typed.strip().removeprefix("#").replace(",", ""))) is None:
        raise Refusal(f'"{printable(typed, 20)}" is not the number of a deal.')
    return game.numbered_deal(number)


async def _numbered(ui: UI, game: AnySpec) -> None:
    async def check(typed: str) -> None:
        numbered_deal(game, typed)

    if typed := await ui.ask(Question("Deal number", game.title, check=check, longest=20)):
        await play(ui, game, Mode.PRACTICE, cards=numbered_deal(game, typed))


async def guided_hand(ui: UI, game: AnySpec) -> None:
    await ui.session.prefer(guided=tuple(sorted({*ui.session.preferences.guided, game.key})))
    await play(ui, game, Mode.PRACTICE, lesson=game.lesson)


async def learn(ui: UI) -> None:
    session = ui.session

    def status(game: AnySpec) -> str:
        return "tried" if game.key in session.preferences.guided else ""

    async def menu() -> Menu:
        choices = game_choices(session, partial(guided_hand, ui), status, lambda game: game.lesson)
        choices += await offered(ui, LEARN_MENU)
        intro = "A guided hand shows you a game, move by move. It is not scored."
        return Menu("Which game", "Learn to play", choices, intro=[intro])

    await browse(ui, menu)
