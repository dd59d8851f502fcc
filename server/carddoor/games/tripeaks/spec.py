from collections.abc import Sequence

from carddoor.games.tripeaks import players, solver
from carddoor.games.tripeaks.badges import BADGES
from carddoor.games.tripeaks.controls import TriPeaksControls
from carddoor.games.tripeaks.lesson import LESSON
from carddoor.games.tripeaks.narrator import TriPeaksNarrator
from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.verdict import verdict
from carddoor.games.tripeaks.view import VIEW
from carddoor.sdk import GameSpec, Move, Option, Options


def _stock_after_a_win(position: TriPeaks, moves: Sequence[Move]) -> int:
    return 0 if position.peaks else position.stock_left


def _shows_hidden(before: TriPeaks, after: TriPeaks, options: Options) -> bool:
    is_uncovered = bool(options["face_down"] and {*after.free} - {*before.free})
    return is_uncovered or after.stock_left < before.stock_left


TRIPEAKS = GameSpec(
    key="tripeaks",
    title="TriPeaks",
    unit="game",
    about="Clearing all three peaks earns a free game.",
    help=(
        "Clear the three peaks. A card is free once both cards on top of it have gone.",
        "Play a free card that is one rank above or below the top of the pile, in any suit."
        " The Ace lies between King and Two.",
        "Draw from the stock whenever you like. It has 23 cards and lasts one pass. The game is"
        " over when the stock is empty and no card can be played.",
        "Each card scores 10, each peak 500, and all three 220 more: 2,000 at most. A win earns"
        " a free game.",
    ),
    start=TriPeaks.start,
    view=VIEW,
    controls=TriPeaksControls,
    narrator=TriPeaksNarrator(),
    lesson=LESSON,
    badges=BADGES,
    games_per_day=10,
    free_games_per_day=9999,
    options=[Option("face_down", False, "Covered cards show their backs: a harder game.")],
    progress=lambda position: position.cards_left,
    tie_break=_stock_after_a_win,
    tie_break_label="Stock",
    shows_hidden=_shows_hidden,
    duels="rated",
    hint=solver.hint,
    fair_hint=players.fair_hint,
    house={"novice": players.novice, "steady": players.steady, "sharp": players.sharp},
    winnable=solver.is_winnable,
    solve=solver.solve,
    review=verdict,
)
