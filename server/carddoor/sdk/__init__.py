"""The one import that a game needs. Every name here is public; the modules behind it are not."""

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
from carddoor.games.rules import Ending, IllegalMove, Move, Play, Position
from carddoor.plaintext import fit, plural
from carddoor.sdk.card_art import (
    FREE,
    LARGE,
    MEDIUM,
    SMALL,
    TINY,
    Pose,
    Shape,
    card_at,
    face_name,
    paper_of,
    space_at,
)
from carddoor.sdk.controls import Controls
from carddoor.sdk.lessons import Lesson, Step, stacked
from carddoor.sdk.look import Look
from carddoor.sdk.narrator import Narrator
from carddoor.sdk.options import Option, Options
from carddoor.sdk.sampling import Dilemma, Line, Mistake, worst_mistake
from carddoor.sdk.spec import AnySpec, GameSpec, Level, Solution, Verdict
from carddoor.sdk.view import Scene, Tally, View
from carddoor.sdk.widgets import Area, Hint, figure, key_bar, panel, pressed_by
from carddoor.sdk.words import sentences, series
from carddoor.terminal.cells import Frame, Patch, cells, label, pad, pen
from carddoor.terminal.profile import FULL

__all__ = [
    "FREE",
    "FULL",
    "LARGE",
    "MEDIUM",
    "PACK",
    "RANKS",
    "RANK_NAMES",
    "SMALL",
    "SUITS",
    "SUIT_NAMES",
    "TINY",
    "AnySpec",
    "Area",
    "Card",
    "Controls",
    "Deal",
    "Dilemma",
    "Ending",
    "Frame",
    "GameSpec",
    "Hint",
    "IllegalMove",
    "Lesson",
    "Level",
    "Line",
    "Look",
    "Mistake",
    "Move",
    "Narrator",
    "Option",
    "Options",
    "Patch",
    "Play",
    "Pose",
    "Position",
    "Refusal",
    "Scene",
    "Shape",
    "Solution",
    "Step",
    "Tally",
    "Verdict",
    "View",
    "card_at",
    "cells",
    "face_name",
    "figure",
    "fit",
    "key_bar",
    "label",
    "name",
    "pad",
    "panel",
    "paper_of",
    "pen",
    "plural",
    "pressed_by",
    "rank",
    "sentences",
    "series",
    "space_at",
    "stacked",
    "suit",
    "worst_mistake",
]
