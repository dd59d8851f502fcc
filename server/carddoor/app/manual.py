"""How the board works, as plain paragraphs."""

BOARD = (
    "You get a few scored games a day, and their points add up through the month. The table"
    " starts again on the 1st.",
    "When today's games are used, you can make up a day that you missed. The daily deal is the"
    " same for everyone, once. Practice is unlimited and unscored, with undo and hints.",
    "Every move is saved. If you leave or the line drops, your game waits until the day ends.",
    "Card Door is an independent re-creation of TriPeaks (T&T Software, 1996) and Back-house"
    " Solitaire (BG Creations, 1994).",
)
