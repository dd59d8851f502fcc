"""In the guided hand, a card that goes home by itself is a move too, and so has a step."""

from carddoor.sdk import Lesson, Step, stacked

_BY_ITSELF = "A card that nothing needs goes home by itself."

LESSON = Lesson(
    stacked(
        """KC KD KH KS QC QD QH QS
           JC JD JH JS TC TD TH TS
           9C 9D 9H 9S 8C 8D 7S 8S
           2C 2D 2H 2S 4C 4D 4H 4S
           AC 7D AD 5H 6C 3S 5D 3D
           3C 5S AH 7H 6D 3H 6H 5C
           6S AS 7C 8H"""
    ),
    (
        Step("2h", "Send every card home, each suit from its Ace up.", "Press 2, then Space."),
        Step("34", "Columns build down, red on black and black on red.", "Press 3, then 4."),
        Step("3h", _BY_ITSELF),
        Step("3h", _BY_ITSELF),
        Step("3h", _BY_ITSELF),
        Step("25", "Aces went home by themselves. Now black 5 on red 6.", "Press 2, then 5."),
        Step("54x2", "A run moves as one, if there is room.", "Press 5, then 4."),
        Step("1a", "A cell holds any one card. Dig for the Ace of clubs.", "Press 1, then A."),
        Step("1b", "Each full cell makes the runs you can move shorter.", "Press 1, then B."),
        Step("1h", _BY_ITSELF),
        Step("1h", _BY_ITSELF),
        Step("a2", "So empty the cells when you can.", "Press A twice, for its best place."),
        Step(None, "That is the game. Any card may start an empty column."),
    ),
)
