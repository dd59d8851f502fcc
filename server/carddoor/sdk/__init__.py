"""This is the only module that a game needs to import.

Every name here is public, and so are the two checks in `conformance`. The modules behind it
are not.
"""

from carddoor.errors import Refusal
from carddoor.games.cards import (
    PACK,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Card,
    Deal,
    name,
    rank,
    suit,
)
from carddoor.games.rules import Ending, IllegalMove, Move, Play, Position, step_through
from carddoor.plaintext import fit, plural
from carddoor.sdk.badges import Badge
from carddoor.sdk.columns.controls import TableauControls
from carddoor.sdk.columns.narrator import TableauNarrator
from carddoor.sdk.columns.tableau import HOME, Carry, Pile, Tableau, builds_on
from carddoor.sdk.columns.view import Reserve, tableau_view
from carddoor.sdk.controls import Controls, PileControls
from carddoor.sdk.drawing.card_art import Mark, Shape, card_at, card_shape, face_name, space_at
from carddoor.sdk.drawing.effects import Effect, burst, flash, glide, together
from carddoor.sdk.drawing.hands import fan_at, hand_at, held_at, plate_at, tiles_at
from carddoor.sdk.drawing.peg_board import peg_at, peg_board
from carddoor.sdk.drawing.piles import column_at, deck_at, spread_at
from carddoor.sdk.lessons import Lesson, Step, stacked
from carddoor.sdk.look import Area, Look
from carddoor.sdk.narrator import Narrator
from carddoor.sdk.options import Option, Options
from carddoor.sdk.sampling import Dilemma, Line, Mistake, worst_mistake
from carddoor.sdk.search import best_first
from carddoor.sdk.spec import AnySpec, GameSpec, Level, Solution, Verdict
from carddoor.sdk.tables.rules import (
    HIDDEN,
    ScoreSheet,
    TablePosition,
    cards_of,
    conceal,
    places_by,
    take,
    totals,
)
from carddoor.sdk.tables.scene import Beat, Party, TableNarrator, TableScene
from carddoor.sdk.tables.spec import TableBadge, TableSpec
from carddoor.sdk.view import Scene, Tally, View
from carddoor.sdk.widgets import Hint, blank, button, figure, meter, panel
from carddoor.sdk.words import sentences, series
from carddoor.terminal.cells import Frame, Patch, label

__all__ = [
    "HIDDEN",
    "HOME",
    "PACK",
    "RANKS",
    "RANK_NAMES",
    "SUITS",
    "SUIT_NAMES",
    "AnySpec",
    "Area",
    "Badge",
    "Beat",
    "Card",
    "Carry",
    "Controls",
    "Deal",
    "Dilemma",
    "Effect",
    "Ending",
    "Frame",
    "GameSpec",
    "Hint",
    "IllegalMove",
    "Lesson",
    "Level",
    "Line",
    "Look",
    "Mark",
    "Mistake",
    "Move",
    "Narrator",
    "Option",
    "Options",
    "Party",
    "Patch",
    "Pile",
    "PileControls",
    "Play",
    "Position",
    "Refusal",
    "Reserve",
    "Scene",
    "ScoreSheet",
    "Shape",
    "Solution",
    "Step",
    "TableBadge",
    "TableNarrator",
    "TablePosition",
    "TableScene",
    "TableSpec",
    "Tableau",
    "TableauControls",
    "TableauNarrator",
    "Tally",
    "Verdict",
    "View",
    "best_first",
    "blank",
    "builds_on",
    "burst",
    "button",
    "card_at",
    "card_shape",
    "cards_of",
    "column_at",
    "conceal",
    "deck_at",
    "face_name",
    "fan_at",
    "figure",
    "fit",
    "flash",
    "glide",
    "hand_at",
    "held_at",
    "label",
    "meter",
    "name",
    "panel",
    "peg_at",
    "peg_board",
    "places_by",
    "plate_at",
    "plural",
    "rank",
    "sentences",
    "series",
    "space_at",
    "spread_at",
    "stacked",
    "step_through",
    "suit",
    "tableau_view",
    "take",
    "tiles_at",
    "together",
    "totals",
    "worst_mistake",
]
