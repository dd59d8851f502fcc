"""Help: how the board works, and how each game is played."""

from functools import partial

from carddoor.app.flows.menus import browse, key_of
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu
from carddoor.sdk import AnySpec

BOARD = (
    "You get a few scored games a day, and their points add up through the month. The table"
    " starts again on the 1st.",
    "When today's games are used, you can make up a day that you missed. The daily deal is the"
    " same for everyone, once. Practice is unlimited and unscored, with undo and hints.",
    "Every move is saved. If you leave or the line drops, your game waits until the day ends.",
    "Card Door is an independent re-creation of TriPeaks (T&T Software, 1996) and Back-house"
    " Solitaire (BG Creations, 1994).",
)

ROOM = (
    "C at the menu opens the wall, which is live chat and stays up for the next caller. At a table,"
    " / starts a line for it. /msg HANDLE TEXT is private, and waits if they are not on."
    " After a message your lines answer it, until you type /wall.",
    "W at the menu shows who is on, to watch them or invite them to a duel. N has your news and the"
    " last callers.",
    "K among the scores opens a player's card, with their records and badges. After a game, C gives"
    " a code with which a friend can try the same cards.",
)

DUELS = (
    "In a duel, two sides play the same three deals. The higher score takes a deal, and more deals"
    " takes the duel. It costs none of your games, and has no undo or hint.",
    "Live, you start together and each deal has a clock, which runs on if you leave. By"
    " correspondence you play now, and the other plays when they next call. The house is a"
    " program, and is always there.",
    "E ends a deal with its points, and N goes on. Afterwards you can step through both games"
    " together. U at the main menu leads to all of it.",
)


async def contents(ui: UI) -> None:
    about = partial(ui.show, Article("Help", BOARD))
    choices = [
        *(
            Choice(key_of(game), f"How to play {game.title}", partial(for_game, ui, game))
            for game in ui.session.games
        ),
        Choice("A", "About this board and its scores", about, only="text"),
        Choice("M", "More about the board", about, only="screen"),
    ]
    if ui.session.settings.wall.enabled:
        room = partial(ui.show, Article("The room", ROOM))
        choices.append(Choice("C", "Talk, watching, badges and sharing", room))
    if ui.session.settings.duels.enabled:
        choices.append(Choice("U", "Duels", partial(ui.show, Article("Duels", DUELS))))
    intro = [BOARD[0], "Ctrl-C hangs up from anywhere."]
    with ui.session.doing("Reading the help"):
        await browse(ui, Menu("Help", "Help", choices, "How the board works", intro, repeats=True))


async def for_game(ui: UI, game: AnySpec, typing: str = "") -> None:
    art = (f"HELP-{game.key.upper()}", "HELP")
    own = [f"{hint.name} {hint.does}" for hint in game.controls().hints]
    shared = ["M mark playable cards", *["/ talk"] * ui.session.settings.wall.enabled]
    keys = f"Keys: {'; '.join([*own, *shared])}."
    typing = typing or game.narrator.keys
    await ui.show(Article(f"{game.title} help", game.help, art, typing, [keys]))
