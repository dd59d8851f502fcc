from functools import partial

from carddoor.games.freecell import players, solver
from carddoor.games.freecell.badges import BADGES
from carddoor.games.freecell.controls import FreeCellControls
from carddoor.games.freecell.lesson import LESSON
from carddoor.games.freecell.narrator import FreeCellNarrator
from carddoor.games.freecell.rules import FreeCell, numbered_deal
from carddoor.games.freecell.verdict import verdict
from carddoor.games.freecell.view import VIEW
from carddoor.sdk import GameSpec

FREECELL = GameSpec(
    key="freecell",
    title="FreeCell",
    unit="game",
    about="Sending every card home earns a free game.",
    help=(
        "Send every card home, each suit from its Ace up. Columns build down in alternating"
        " colours, any card may start an empty one, and each of the four cells holds one card.",
        "A run moves as one if there is room: one card more than the empty cells, doubled for each"
        " other empty column. A card that no other could need goes home by itself.",
        "Name a place, then where its cards go. Name it twice for their best place, which is home"
        " if they can go there. On the full screen a click does that too, or you can drag.",
        "Each card at home scores 25, and all of them 700 more: 2,000 at most. A win earns a free"
        " game. Nearly every deal can be won, and once it is sure, F finishes it.",
    ),
    start=FreeCell.start,
    view=VIEW,
    controls=FreeCellControls,
    narrator=FreeCellNarrator(),
    lesson=LESSON,
    badges=BADGES,
    automatic_move=FreeCell.automatic_move,
    finish=FreeCell.finish,
    numbered_deal=numbered_deal,
    progress=lambda position: position.cards_left,
    tie_break=FreeCell.tie_break,
    tie_break_label="Moves",
    shows_hidden=lambda before, after, options: False,
    duels="rated",
    duel_minutes=15,
    hint=players.hint,
    house={
        "novice": partial(players.house, 60),
        "steady": partial(players.house, 400),
        "sharp": partial(players.house, players.QUICK),
    },
    winnable=players.is_winnable,
    is_lost=players.is_lost,
    solve=solver.solve,
    review=verdict,
)
