"""A contest's tables in text mode."""

from collections.abc import Callable

from carddoor.app.requests import Aside, Choice
from carddoor.features.matches import text
from carddoor.features.matches.contests import remarks
from carddoor.features.matches.contests.remarks import ResultTable
from carddoor.features.matches.screen import Choices
from carddoor.ui.text.dialogue import Dialogue


async def show(
    dialogue: Dialogue, table: Callable[[], ResultTable], choices: Choices
) -> Choice | Aside | None:
    """Reads the table out at once, and again whenever a line is not a choice."""

    def describe() -> None:
        shown = table()
        dialogue.say(f"{shown.title.removesuffix('.')}.", *shown.lead)
        dialogue.say(*(remarks.read_out(shown.rows) or [shown.empty]))

    describe()
    return await text.choose(dialogue, "Contest", choices, lambda: None, describe)
