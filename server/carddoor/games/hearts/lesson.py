"""The guided hand."""

from carddoor.sdk import Lesson, Step, stacked

LESSON = Lesson(
    stacked(
        """2C 3C 4C 5C  9C 6C 7C 8C  3D TC QC KC  8D JC 2D AC  KD 4D 6D 5D  3S 7D TD 9D  5S QD JD AD
           KS 2S 4S 6S  AS 7S 8S 9S  2H QS TS JS  4H 5H 3H 6H  9H 8H 7H TH  AH KH QH JH"""
    ),
    (
        Step(
            "KSASAH", "Hearts and the Queen of spades cost points. Pass the cards that take them."
        ),
        Step("2C", "The Two of clubs always leads the first trick."),
        Step("5S", "Follow suit. The highest card takes the trick, so stay under it."),
        Step("3S", "Low spades are safe while somebody else holds the Queen."),
        Step("9H", "With no spade left you may play anything, so give a heart away."),
        Step(None, "That is the game: take as few points as you can."),
    ),
)
