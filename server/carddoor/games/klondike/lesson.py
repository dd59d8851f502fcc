"""The guided hand never draws twice, so that it goes the same way drawing one card or three."""

from carddoor.sdk import Lesson, Step, stacked

LESSON = Lesson(
    stacked(
        """AS  4D  5C  3H  6S  4C  5D
               8H  9D  JH  4S  6H  3C
                   9S  2S  KC  JD  7D
                       TD  QS  8C  JC
                           6D  TH  QC
                               KH  5H
                                   QD
           7C  TS  7S"""
    ),
    (
        Step("1h", "Send every card home, each suit from its Ace up.", "Press 1, then Space."),
        Step("23", "Columns build down, red on black and black on red.", "Press 2, then 3."),
        Step("34x2", "An uncovered card turns up. A run moves as one.", "Press 3, then 4."),
        Step("61", "Only a King starts an empty column.", "Press 6 twice, for its best place."),
        Step("d", "When the columns offer nothing, draw.", "Press Enter."),
        Step("w4", "The top card of the waste can be played.", "Press 0, then 4."),
        Step("54", "Turning cards up is what wins.", "Press 5, then 4."),
        Step(None, "That is the game. Go through the stock as often as you like."),
    ),
)
