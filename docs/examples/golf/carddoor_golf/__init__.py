"""This package is Golf solitaire, as a Card Door plug-in."""

from functools import partial

from carddoor.sdk import GameSpec, Option, View
from carddoor_golf.narrator import GolfNarrator
from carddoor_golf.rules import Golf, hint
from carddoor_golf.table import GolfControls, draw

GOLF = GameSpec(
    key="golf",
    title="Golf",
    unit="round",
    about="Seven columns to clear in one pass of the stock.",
    help=(
        "Clear the seven columns. Play the last card of a column if it is one rank above or below"
        " the top of the pile, in any suit. King and Ace do not join, unless the sysop says so.",
        "Draw whenever you like. The stock has 16 cards and lasts one pass. The round is over when"
        " it is empty and no card can be played.",
        "Each card scores 10, and clearing them all 150 more: 500 at most.",
    ),
    start=Golf.start,
    options=[Option("wrap", False, "King and Ace are one rank apart: an easier game.")],
    rules_for=lambda version, options: partial(Golf.start, wrap=bool(options["wrap"])),
    view=View("GOLF", draw, emblem=("9C", "TH")),
    controls=GolfControls,
    narrator=GolfNarrator(),
    hint=hint,
    progress=lambda position: position.cards_left,
)
