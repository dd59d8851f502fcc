"""Asks one question that has a typed answer."""

from collections.abc import Iterable

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.accounts import joining
from carddoor.app.requests import HandleQuestion, Instead, Question
from carddoor.plaintext import graphemes
from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Hint
from carddoor.terminal.cells import STRIDE, Cells, Patch, cells, label, length, pad, pen
from carddoor.terminal.colours import BLUE, WHITE
from carddoor.terminal.input.field import Field
from carddoor.terminal.input.keys import PASTE
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.terminal.signals import SignalPatch
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts.scenery import table_below, tucked_behind


async def ask(display: Display, question: Question) -> str | None:
    answer = await _Prompt(display, question).answered()
    return answer if isinstance(answer, str) else None


async def ask_handle(display: Display, asked: HandleQuestion) -> str | Instead:
    session = display.session
    key = "" if joining.needs_password(session) else " Your SSH key will let you back in."
    welcome = f"Welcome to {session.settings.board_name}."
    intro = [
        f"{welcome} Your handle is your name on the score tables.{key}",
        "Press Enter to take this one, or type another."
        if asked.offer
        else "Choose one: 2-20 characters.",
        "Played here before? Press Tab.",
    ]
    question = Question("Handle", "Welcome", intro, asked.check, longest=40)
    return await _HandlePrompt(display, question, asked.offer).answered() or Instead.GUEST


def field_patch(
    look: Look,
    field: Field,
    place: tuple[int, int, int],
    name: str,
    *,
    secret: bool = False,
    selected: bool = False,
    prose: bool = False,
) -> Patch:
    """Draws a field at a column, row and width. It is not cached, since it may hold a password."""
    x, y, columns = place
    described = {"place": place, "label": name, "longest": field.longest, "prose": prose}
    described |= {"text": None if secret else field.text.replace("\n", " "), "selected": selected}
    return SignalPatch(x, y, [_field_cells(look, field, columns, secret)], "field", described)


def _field_cells(look: Look, field: Field, columns: int, secret: bool) -> Cells:
    """Gives as much of a field as fits, with its cursor in view."""
    text = "*" * len(field.text) if secret else field.text.replace("\n", " ")
    ink = pen(231, 239) if look.cards.deep else pen(WHITE, BLUE)
    before = "".join(graphemes(text[: field.cursor])[-columns:])
    after = graphemes(text[field.cursor :])[:columns]
    run = cells(before, ink) + (cells(after[0], look.gold.text) if after else cells("_", ink))
    run = run[max(0, length(run) - (columns - 2)) * STRIDE :] + cells("".join(after[1:]), ink)
    return pad(cells(" ", ink) + run, columns, ink)


class _Prompt(Page[str | Instead | None]):
    hints: tuple[Hint, ...] = (Hint("Enter", "accept"), BACK)
    takes_text = True
    back_keys = ("escape",)

    def __init__(self, display: Display, question: Question, offer: str = "") -> None:
        super().__init__(display)
        self.title, self._question = question.title, question
        self._field = Field(offer, longest=question.longest)
        self._selected = bool(offer)  # typing replaces what is selected

    async def answered(self) -> str | Instead | None:
        check = self._question.check
        while isinstance(answer := await self.show(), str) and check:
            with self.refusals():
                tidied = await check(answer)
                return tidied if isinstance(tidied, str) else answer
        return answer

    def body(self, look: Look) -> Iterable[Patch]:
        columns, question = look.columns - 2 if look.compact else 58, self._question
        intro = [row for each in question.intro for row in (*widgets.wrapped(each, columns), "")]
        board, area = widgets.board(look, "", columns, len(intro) + 2)
        yield from (*tucked_behind(look, board), board)
        yield from (label(area.x, y, row, look.dark.muted) for y, row in enumerate(intro, area.y))
        y = area.y + len(intro)
        yield from table_below(look, y + 3)
        yield label(area.x, y, question.prompt, look.dark.accent)
        is_hidden = question.secret or "PRIVATE KEY" in self._field.text
        place, field = (area.x, y + 1, columns), self._field
        yield field_patch(
            look, field, place, question.prompt, secret=is_hidden, selected=self._selected
        )
        if self._selected and self._field.text and not is_hidden:
            yield label(area.x + 1, y + 1, self._field.text[3 - columns :], look.gold.text)

    @on(ANY_KEY)
    def _type(self, key: KeyPress) -> None:
        if self._selected and (key.key == key.data or key.key is PASTE):
            self._field.text = ""
        if self._field.press(key):
            self._selected = False

    @on("enter")
    def _submit(self, key: KeyPress) -> None:
        answer = self._field.text
        if not self._question.is_whole(answer):
            self._field.text += "\n"
            return
        self._field.text, self._selected = "" if self._question.secret else answer, True
        self.close(answer)


class _HandlePrompt(_Prompt):
    hints = (
        Hint("Enter", "accept"),
        Hint("Tab", "I have an account"),
        Hint("Esc", "play as a guest"),
    )

    @on("tab")
    def _sign_in(self, key: KeyPress) -> None:
        self.close(Instead.SIGN_IN)
