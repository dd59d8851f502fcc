from carddoor.sdk import Lesson, Step, stacked

LESSON = Lesson(
    stacked(
        """      3D          ..          ..
               2C  4S      ..  ..      ..  ..
             QH  KC  AD  8C  JS  4H  JC  TS  8S
           6C  7D  8H  JD  TH  9C  5D  5C  9D  TC
           5H  QS  5S"""
    ),
    (
        Step("18", "Uncovered cards are free. Play one a rank above or below the 5.", "Press 6."),
        Step("19", "Now the 6 tops the pile. Suits never matter.", "Press 7."),
        Step("20", "A card comes free when both on top of it have gone.", "Press 8."),
        Step("d", "A 9 would play, but you may draw whenever you like.", "Press Enter."),
        Step("21", "The stock lasts one pass, so make long runs.", "Press J for the Jack."),
        Step("9", "A run can turn round: down to the Jack, and up again.", "Press Q."),
        Step("10", "Each card is 10 points.", "Press K."),
        Step("11", "The Ace joins King to Two.", "Press A."),
        Step("3", "Round the corner and on.", "Press 2."),
        Step("d", "No Ace or 3 is free.", "Press Enter to draw."),
        Step("4", "Only two cards are left of this peak.", "Press 4."),
        Step("0", "The tip of a peak is worth 500.", "Press 3."),
        Step(None, "That is the game: clear all three to win."),
    ),
)
