"""The help says how the board works, and how each game is played."""

from collections.abc import Callable
from functools import partial

from carddoor.app.flows.menus import MenuEntry, browse, game_choices, offered
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu
from carddoor.app.session import Session
from carddoor.hooks import CallHook
from carddoor.sdk import AnySpec

HELP_MENU = CallHook[MenuEntry]()
# Each answer names the keys, such as "/ talk", that a feature adds to every table.
TABLE_KEYS = CallHook[Callable[[Session], list[str]]]()

BOARD = (
    "You get a few scored games a day, and their points add up through the month. The table"
    " starts again on the 1st.",
    "When today's games are used, you can make up a day that you missed. The daily deal is the"
    " same for everyone, once. Practice is unlimited and unscored, with undo and hints.",
    "In a game that counts, U takes back moves that showed no hidden card, if the board allows it."
    " Every move is saved. If you leave or the line drops, your game waits until the day ends.",
    "Card Door is an independent re-creation of TriPeaks (T&T Software, 1996) and Back-house"
    " Solitaire (BG Creations, 1994).",
)


async def contents(ui: UI) -> None:
    about = partial(ui.show, Article("Help", BOARD))
    choices = [
        *(
            each._replace(said=f"How to play {each.label}")
            for each in game_choices(ui.session, partial(for_game, ui), lambda _: "the rules")
        ),
        Choice("A", "About this board and its scores", about, only="text"),
        Choice("M", "More about the board", about, only="screen"),
        *await offered(ui, HELP_MENU),
    ]
    # In a browser, Ctrl-C copies.
    intro = [BOARD[0]] + ["Ctrl-C hangs up from anywhere."] * (not ui.session.caller.web_address)
    with ui.session.doing("Reading the help"):
        await browse(ui, Menu("Help", "Help", choices, "How the board works", intro, repeats=True))


async def for_game(ui: UI, game: AnySpec, typing: str = "") -> None:
    art = (f"HELP-{game.key.upper()}", "HELP")
    own = [f"{hint.name} {hint.does}" for hint in game.controls().hints]
    shared = [
        "U undo",
        "Y redo, in practice",
        "M mark playable cards",
        *(key for keys in TABLE_KEYS for key in keys(ui.session)),
    ]
    keys = f"Keys: {'; '.join([*own, *shared])}."
    typing = typing or game.narrator.keys
    await ui.show(Article(f"{game.title} help", game.help, art, typing, [keys]))
