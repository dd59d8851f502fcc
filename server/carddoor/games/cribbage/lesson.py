"""The guided hand."""

from carddoor.sdk import Lesson, Step, stacked

LESSON = Lesson(
    stacked("4D 5H 9S 5C KC 6D 7H JS 8C 2C QH 9D 4S"),
    (
        Step("2C9D", "Keep cards that make fifteens, pairs and runs. Two go to your crib."),
        Step("5C", "A King counts 10. Bringing the count to 15 pegs 2."),
        Step("6D", "The count may not pass 31. The last card under it pegs 1."),
        Step("JS", "The count starts again. A card like the last would peg a pair."),
        Step("5H", "After the last card, each hand is counted with the starter."),
        Step(None, "That is a hand. The crib changes sides, and 121 wins."),
    ),
)
