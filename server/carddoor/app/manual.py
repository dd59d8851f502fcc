"""How to play, as plain paragraphs: for small windows, and for text mode."""

from carddoor.games.catalog import BACKHOUSE, TRIPEAKS

RULES = {
    TRIPEAKS.key: (
        "Clear the three peaks. A card is free once both cards on top of it have gone.",
        "Play a free card that is one rank above or below the top of the pile, in any suit."
        " The Ace lies between King and Two.",
        "Draw from the stock whenever you like. It has 23 cards and lasts one pass. The game is"
        " over when the stock is empty and no card can be played.",
        "Each card scores 10, each peak 500, and all three 220 more: 2,000 at most. A win earns"
        " a free game.",
    ),
    BACKHOUSE.key: (
        "Your hand is a row, and only its last four cards count. If their end cards share a rank,"
        " play all four. If they share a suit, play the middle two. Otherwise draw.",
        "If the middle two share a rank, you may split the hand into two rows. Draws land on the"
        " lower row, and a card just drawn may be moved to the other.",
        "When the deck is empty, a draw joins the rows, or brings the first card round to the"
        " end. The hand is over when no such turn could give a play.",
        "Each card scores 100, with bonuses at 12, 24, 36, 48 and 52 cards: 31,200 at most."
        " Playing 48 cards earns a free hand, and 52 another.",
    ),
}

BOARD = (
    "You get a few scored games a day, and their points add up through the month. The table"
    " starts again on the 1st.",
    "When today's games are used, you can make up a day that you missed. The daily deal is the"
    " same for everyone, once. Practice is unlimited and unscored, with undo and hints.",
    "Every move is saved. If you leave or the line drops, your game waits until the day ends.",
    "Card Door is an independent re-creation of TriPeaks (T&T Software, 1996) and Back-house"
    " Solitaire (BG Creations, 1994).",
)
