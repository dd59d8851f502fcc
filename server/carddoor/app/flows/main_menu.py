"""Gathers what the front page offers a caller, and does what they choose."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from carddoor.app import remarks
from carddoor.app.flows import account, dealing, help, joining, options, replays, scores
from carddoor.app.flows.menus import (
    MAIN_MENU,
    MenuEntry,
    carry_out,
    game_choices,
    offered,
    which_game,
)
from carddoor.app.front import (
    DAILY,
    FOR_ONE,
    GAMES_LEFT,
    KEPT,
    SOMEBODY_WAITS,
    ForToday,
    FrontItem,
    Tile,
)
from carddoor.app.front_page import CommonPart, FrontPage, GameOnShow, TodayLine
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.app.session import Session
from carddoor.domain.scores import overview
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode

_LAST = 90  # It is a place among the things for today.


async def run(ui: UI) -> None:
    """Offer the front page until the caller says goodbye or changes mode."""
    session = ui.session
    with session.doing("At the menu"), session.bookmarked("resume"):
        page, has_sat = await _gather(ui, False), False
        while session.text_mode == ui.is_text and (choice := await ui.main_menu(page)):
            await carry_out(ui, choice)
            has_sat = has_sat or choice in (page.first_hand, *(it.choice for it in page.games))
            with ui.refusals():
                page = await _gather(ui, has_sat)


async def _gather(ui: UI, has_sat: bool) -> FrontPage:
    session, account_id = ui.session, ui.session.account_id

    def read(tx: Transaction) -> tuple[dict[str, overview.Overview], list[FrontItem], bool]:
        items = [item for source in FOR_ONE for item in source(tx, account_id)]
        is_new = account_id is None or overview.is_new(tx, account_id)
        return overview.of_games(tx, account_id), items, is_new

    session.overviews, own, is_new = await session.db.read(read)
    await (common := session.services.state(CommonPart)).refresh(session.services)
    items = [*common.items, *own]
    today = [*(item for item in items if isinstance(item, ForToday)), *_at_the_games(session)]
    today = [item for item in today if item.account_id not in session.preferences.ignoring]
    today.sort(key=lambda item: (not item.is_undone, item.place))
    games = [*_games(ui, today), *_tiles(ui, items)]
    first_hand = None
    if session.games and is_new and not has_sat:
        game = session.games[0]
        about = "It is guided, and nothing is at stake." if game.lesson else "Nothing is at stake."
        lesson = partial(dealing.guided_hand, ui, game)
        first_hand = Choice("", f"Play a first hand of {game.title}", lesson, about, game=game)
        today = [item for item in today if item.place == SOMEBODY_WAITS]
    lines = [_line(ui, item) for item in today]
    commands = await offered(ui, (*_own_entries(session), *MAIN_MENU))
    return FrontPage(
        session,
        games,
        lines,
        commands,
        _listing(ui, "0", Menu("Menu", "Full menu", commands)),
        _listing(ui, "", Menu("Today", "Today", [line.choice for line in lines], numbered=True)),
        first_hand,
        own,
        partial(_gather, ui, has_sat),
    )


def _listing(ui: UI, key: str, menu: Menu) -> Choice:
    async def choose_once() -> None:
        if choice := await ui.choose(menu):
            await carry_out(ui, choice)

    return Choice(key, menu.title, choose_once)


def _line(ui: UI, item: ForToday) -> TodayLine:
    choice = Choice("", item.text, partial(item.flow or _nothing, ui), item.state)
    is_daily = item.place == DAILY and bool(item.game)
    can_give_way = bool(item.mark) or item.place == _LAST
    return TodayLine(choice, item.is_undone, is_daily, can_give_way, item.briefs, item.aside)


async def _nothing(ui: UI) -> None:
    pass


def _at_the_games(session: Session) -> Iterator[ForToday]:
    """List the caller's kept games, the scored ones that they have left, and one to learn."""
    for game in session.games:
        is_known = game.key in session.preferences.guided or session.overviews[game.key].has_played
        if game.lesson and not is_known:
            learn = partial(dealing.guided_hand, game=game)
            name = f"Learn {game.title}"
            yield ForToday(_LAST, name, "a guided hand", learn, briefs=((name, "guided"),))
            break
    if not session.player:
        yield ForToday(GAMES_LEFT, "Join", "to play for points", joining.join, is_undone=True)
        return
    left = {}
    for game in session.games:
        own = session.overviews[game.key]
        for mode, state in remarks.kept(session, game).items():
            if mode is not Mode.DAILY:  # The daily deal has a line of its own.
                resume = partial(dealing.play, game=game, mode=mode)
                if mode is Mode.SCORED:  # Midnight may end it, and a new one is not dealt unasked.
                    resume = partial(dealing.from_the_menu, game=game)
                yield ForToday(KEPT, game.title, state, resume, is_undone=mode is Mode.SCORED)
        if own.progress and own.progress.allowance.left:
            left[game.key] = own.progress.allowance.left
    if left:
        game = GAMES[session.last_game.key if session.last_game.key in left else next(iter(left))]
        state = f"{left[game.key]:,} left"
        play = partial(dealing.from_the_menu, game=session.settings.offered(game.key))
        yield ForToday(GAMES_LEFT, f"{game.title} for points", state, play, True, mark=state)
    if days := {day for each in session.overviews.values() for day in each.missed_days}:
        yield ForToday(GAMES_LEFT, "Make up a day", plural(len(days), "day"), dealing.make_up)


def _games(ui: UI, today: list[ForToday]) -> Iterator[GameOnShow]:
    session, marks = ui.session, {item.game: item.mark for item in today if item.game}
    for choice in game_choices(session, partial(dealing.from_the_menu, ui)):
        game = choice.game
        assert game
        lines = [_games_left(session, game), (marks.get(game.key, ""),)]
        if (own := session.overviews[game.key].progress) and own.season_points:
            points, rank = f"{own.season_points:,}", f" · rank {own.rank:,}" if own.rank else ""
            lines.append((f"{points} this month{rank}", f"{points}{rank}", f"{points} pts"))
        yield GameOnShow(choice, game.view.picture, tuple(line for line in lines if line[0]))


def _games_left(session: Session, game: AnySpec) -> tuple[str, ...]:
    if not (own := session.overviews[game.key].progress):
        return "Practice, as a guest", "practice"
    whole, left = remarks.games_left(game, own.allowance, session.today), own.allowance.left
    if left:
        return whole, f"{plural(left, game.unit)} left", f"{left:,} left"
    return whole, "none left"


def _tiles(ui: UI, items: list[FrontItem]) -> Iterator[GameOnShow]:
    numbers = count(len(GAMES) + 1)  # The lower numbers belong to the solitaires.
    for tile in (item for item in items if isinstance(item, Tile)):
        key = tile.key or str(next(numbers))
        choice = Choice(key, tile.title, partial(tile.flow, ui), tile.status)
        yield GameOnShow(choice, tile.picture, ((tile.status,),), tile.lone_title)


def _own_entries(session: Session) -> tuple[MenuEntry, ...]:
    return (
        MenuEntry(
            30, "P", "Practice", dealing.practice, "practice", about="unlimited and unscored"
        ),
        MenuEntry(40, "L", "Learn", dealing.learn, "learn a game", about="a guided hand"),
        MenuEntry(
            50,
            "M",
            "Make up a day",
            dealing.make_up,
            "make up a day",
            about="play one that you missed",
        ),
        MenuEntry(60, "S", "Scores", _scores, "scores", about="who leads, and your records"),
        MenuEntry(70, "G", "My games", _my_games, "my games", about="replay and review them"),
        MenuEntry(110, "A", "Account", account.manage, "account", about="password and keys")
        if session.player
        else MenuEntry(
            110, "J", "Join", joining.join, "join, or sign in", about="to play for points"
        ),
        MenuEntry(
            120, "O", "Options", options.adjust, "options", about="colours, cards, text mode"
        ),
        MenuEntry(130, "H", "Help", help.contents, "help", about="the rules of each game"),
    )


async def _scores(ui: UI) -> None:
    if game := await which_game(ui, ui.session.last_game):
        await scores.browse(ui, game, then=partial(dealing.retry, ui))


async def _my_games(ui: UI) -> None:
    await dealing.retry(ui, await replays.my_games(ui))
