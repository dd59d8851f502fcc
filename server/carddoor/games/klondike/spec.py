from functools import partial

from carddoor.games.klondike import players, solver
from carddoor.games.klondike.badges import BADGES
from carddoor.games.klondike.controls import KlondikeControls
from carddoor.games.klondike.lesson import LESSON
from carddoor.games.klondike.narrator import KlondikeNarrator
from carddoor.games.klondike.rules import Klondike
from carddoor.games.klondike.verdict import verdict
from carddoor.games.klondike.view import VIEW
from carddoor.sdk import GameSpec, Option, Options


def _shows_hidden(before: Klondike, after: Klondike, options: Options) -> bool:
    """A card that has once been drawn is no secret, since the stock may be gone through freely."""
    return after.still_down < before.still_down or after.unturned < before.unturned


KLONDIKE = GameSpec(
    key="klondike",
    title="Klondike",
    unit="game",
    about="Sending every card home earns a free game.",
    help=(
        "Send every card home, each suit from its Ace up. Columns build down in alternating"
        " colours, any face-up part of one may move, and only a King starts an empty one.",
        "Draw from the stock, and play the top card of the waste. You may go through it any number"
        " of times. A card that no other could need goes home by itself, and one may come back.",
        "Name a place, then where its cards go. Name it twice for their best place, which is home"
        " if they can go there. On the full screen a click does that too, or you can drag.",
        "Each card at home scores 25, each card turned up 10, and a win 490 more: 2,000 at most."
        " A win earns a free game. Once it is sure, F finishes it.",
    ),
    start=Klondike.start,
    view=VIEW,
    controls=KlondikeControls,
    narrator=KlondikeNarrator(),
    lesson=LESSON,
    badges=BADGES,
    options=[
        Option(
            "draw", 1, "Cards turned from the stock at a time: 3 is harder.", (1, 3), "Cards drawn"
        )
    ],
    rules_for=lambda version, options: partial(Klondike.start, draw=int(options["draw"])),
    automatic_move=Klondike.automatic_move,
    finish=Klondike.finish,
    progress=lambda position: position.cards_left,
    tie_break=Klondike.tie_break,
    tie_break_label="Moves",
    shows_hidden=_shows_hidden,
    duels="rated",
    duel_minutes=15,
    hint=players.hint,
    fair_hint=players.fair_hint,
    house={"novice": players.novice, "steady": players.steady, "sharp": players.sharp},
    winnable=solver.is_winnable,
    deals_ready=5,  # enough for a cup, so that its first entrant does not wait
    solve=solver.solve,
    review=verdict,
)
