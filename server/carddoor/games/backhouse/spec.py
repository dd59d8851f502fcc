from carddoor.games.backhouse import players
from carddoor.games.backhouse.badges import BADGES
from carddoor.games.backhouse.controls import BackhouseControls
from carddoor.games.backhouse.lesson import LESSON
from carddoor.games.backhouse.narrator import BackhouseNarrator
from carddoor.games.backhouse.rules import SHOWN, Backhouse, hint
from carddoor.games.backhouse.verdict import verdict
from carddoor.games.backhouse.view import VIEW
from carddoor.sdk import PACK, GameSpec, Options


def _shows_hidden(before: Backhouse, after: Backhouse, options: Options) -> bool:
    """Remembering the covered cards is part of the game, so they count as hidden."""
    was, now = ({card for row in each.rows for card in row[-SHOWN:]} for each in (before, after))
    return bool(now - was)


BACKHOUSE = GameSpec(
    key="backhouse",
    title="Back-house",
    unit="hand",
    about="Playing 48 cards earns a free hand, and 52 another.",
    help=(
        "Your hand is a row, and only its last four cards count. If their end cards share a rank,"
        " play all four. If they share a suit, play the middle two. Otherwise draw.",
        "If the middle two share a rank, you may split the hand into two rows. Draws land on the"
        " lower row, and a card just drawn may be moved to the other.",
        "When the deck is empty, a draw joins the rows, or brings the first card round to the"
        " end. The hand is over when no such turn could give a play.",
        "Each card scores 100, with bonuses at 12, 24, 36, 48 and 52 cards: 31,200 at most."
        " Playing 48 cards earns a free hand, and 52 another.",
    ),
    start=Backhouse.start,
    shows_hidden=_shows_hidden,
    view=VIEW,
    controls=BackhouseControls,
    narrator=BackhouseNarrator(),
    lesson=LESSON,
    badges=BADGES,
    progress=lambda position: len(PACK) - position.played,
    duels="unrated",  # it is mostly luck
    hint=hint,
    fair_hint=players.fair_hint,
    house={"novice": players.novice, "steady": players.steady, "sharp": players.sharp},
    review=verdict,
)
