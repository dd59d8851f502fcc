"""Implements the UI port in text mode."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from carddoor.app.front_page import FrontPage
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI, ScoresUI, TableUI
from carddoor.app.requests import (
    Article,
    Choice,
    Clipping,
    HandleQuestion,
    Instead,
    Menu,
    MissedDays,
    Question,
    Replay,
)
from carddoor.app.session import Session
from carddoor.domain.accounts import handles
from carddoor.sdk import words
from carddoor.terminal.console import Console
from carddoor.ui.text import replay
from carddoor.ui.text.dialogue import BACK, Dialogue, listed, spoken
from carddoor.ui.text.menu import SpokenMenu
from carddoor.ui.text.scores import Scores
from carddoor.ui.text.table import SpokenTable


@contextmanager
def text_ui(session: Session) -> Iterator[UI]:
    session.connection.signal("text", True)
    with Console(session.connection) as console:
        dialogue = Dialogue(session, console)
        with dialogue.listening(dialogue.tell_news):
            yield TextUI(dialogue)


class TextUI(UI):
    is_text = True

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue.session, dialogue)
        self._dialogue, self._main_menu = dialogue, SpokenMenu(dialogue)
        self._read_out: dict[str, list[str]] = {}  # by prompt: what a menu that repeats last said
        self._warned_of_echo = False

    def say(self, text: str) -> None:
        self._dialogue.say(text)

    async def greet(self, briefly: bool) -> None:
        session = self.session
        who = "You are new here." if session.is_newcomer else f"Hello, {session.name}."
        self.say(f"This is {session.settings.board_name}, in text mode. {who}")
        self._dialogue.tell_news()

    async def main_menu(self, page: FrontPage) -> Choice | None:
        return await self._main_menu.choose(page)

    async def choose(self, menu: Menu, last: Choice | None = None) -> Choice | None:
        """On coming back to a menu, only what has changed in it is said."""
        choices = [choice for choice in menu.choices if choice.only != "screen"]
        if menu.numbered:
            self._dialogue.say(*menu.intro)
            return await self._dialogue.pick(menu.prompt, choices, spoken)
        labels = {choice.key.lower(): spoken(choice) for choice in choices}
        lines = [*map(words.unabridged, menu.intro), *listed(labels), "Enter: go back."]
        heard = self._read_out.get(menu.prompt, ()) if last else ()
        self._dialogue.say(*(line for line in lines if line not in heard))
        if menu.repeats:
            self._read_out[menu.prompt] = lines
        key = await self._dialogue.choose(menu.prompt, labels, read_out=False)
        return next((choice for choice in choices if choice.key.lower() == key), None)

    async def ask(self, question: Question) -> str | None:
        console = self._dialogue.console
        self._dialogue.say(*question.intro)
        if question.secret and not (self.session.connection.is_terminal or self._warned_of_echo):
            self._warned_of_echo = True
            self.say("This call has no terminal, so the board cannot hide what you type.")
        prompt = f"{question.prompt}: "
        typed = await console.ask(prompt, secret=question.secret, longest=question.longest)
        while not question.is_whole(typed):
            typed += "\n" + await console.ask("", secret=True)  # it may be a private key
        if question.check:
            await question.check(typed)
        return typed

    async def ask_handle(self, question: HandleQuestion) -> str | Instead:
        """A handle is said back before it is taken. None is one letter long."""
        offer = question.offer
        while True:
            if offer:
                self.say(f'Press Enter to join as "{offer}", or type another handle.')
            elif question.is_open:
                self.say("Type the handle that you would like to be known by.")
            self.say("Type I if you have an account, or G to carry on as a guest.")
            typed = (await self._dialogue.console.ask("Handle: ")).strip()
            if typed.lower() in ("g", "x", "q", handles.GUEST):
                return Instead.GUEST
            if typed.lower() == "i":
                return Instead.SIGN_IN
            if typed:
                offer = ""
                with self.refusals():
                    offer = await question.check(typed)
            elif offer:
                return offer

    async def show(self, article: Article) -> None:
        self._dialogue.say(*article.paragraphs, article.typing)

    async def clipping(self, clipping: Clipping) -> None:
        self.session.connection.signal("clipping", "\n".join(clipping.lines))
        self.say(clipping.about)
        self._dialogue.console.say(*clipping.lines)  # unwrapped, so that each is copied whole

    async def pick_day(self, missed: MissedDays) -> date | None:
        days = {day.day: day for day in missed.days}
        names = words.series(f"{day:%A} {day.day}" for day in days.values())
        verb = "missed" if missed.days[0] >= missed.joined_on else "can still play"
        while True:
            self.say(f"In {self.session.today:%B} you {verb} {names}.")
            self.say("Type the day of the month to make up. Enter goes back.")
            if (typed := await self._dialogue.command("Day")) in BACK:
                return None
            if day := days.get(words.number(typed) or 0):
                return day

    @contextmanager
    def table(self, seat: Seat) -> Iterator[TableUI]:
        table = SpokenTable(self._dialogue, seat)
        table.describe_game()
        with self._dialogue.listening(table.tell_of_loss):
            yield table
        table.tell_of_loss(leaving=True)

    def scores(self, at_a_glance: bool) -> ScoresUI:
        return Scores(self._dialogue, at_a_glance)

    async def replay(self, request: Replay) -> int | None:
        return await replay.go_over(self._dialogue, request)
