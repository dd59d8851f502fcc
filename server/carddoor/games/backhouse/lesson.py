from carddoor.sdk import Lesson, Step, stacked

LESSON = Lesson(
    stacked("7H KC 3S 9H  4D 7C  2S JD 5C QH  8D 8H 3C  QS"),
    (
        Step("2", "The end cards are both hearts: the middle two can go.", "Press 2."),
        Step("4", "The hand refills to four. Sevens at both ends: all four go.", "Press 4."),
        Step("d", "These ends share neither suit nor rank.", "Press Enter to draw."),
        Step("2", "Only the last four cards count. Diamonds at both ends.", "Press 2."),
        Step("d", "A pair at the end. One more card puts it in the middle.", "Press Enter."),
        Step("s", "A pair in the middle lets you split the hand in two.", "Press Space."),
        Step("d", "Two rows, two chances. Draws land on the lower row.", "Press Enter."),
        Step("t", "That Queen would do better on the upper row.", "Press Tab to move it."),
        Step("2", "Now the upper row's ends share a suit.", "Press 2."),
        Step(None, "That is the game: clear all you can."),
    ),
)
