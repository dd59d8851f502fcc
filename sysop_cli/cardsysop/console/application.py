"""The console's layout and keys."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.widgets import TextArea

from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import plural, printable
from cardsysop.callers import send_kick, send_message
from cardsysop.console import view

REFRESH = 1.0  # seconds
PAGE = 10  # nodes


@dataclass(frozen=True)
class ConsolePrompt:
    """A line being typed, and what Enter will do with it."""

    prompt: str
    caller: OnNode | None
    send: Callable[[Transaction, str], str]


class ConsoleApplication:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._look = view.Snapshot.at(site)
        self._chosen_call: int | None = None  # not a node: the next caller may take its number
        self._question: ConsolePrompt | None = None
        self._status = ("", "")
        self._asking = Condition(lambda: self._question is not None)
        self._answer = TextArea(
            multiline=False,
            wrap_lines=False,
            prompt=lambda: [("class:key", f" {self._question.prompt} " if self._question else "")],
            accept_handler=self._accept,
        )
        self._nodes = Window(
            FormattedTextControl(
                lambda: view.node_lines(self._look, self._chosen, self._columns),
                focusable=True,
                show_cursor=False,
            ),
            height=self._nodes_height,
        )
        self._application: Application[None] = Application(
            self._layout(), view.STYLE, key_bindings=self._keys(), full_screen=True
        )
        self._application.ttimeoutlen = 0.05  # so that Esc answers at once

    def run(self) -> None:
        def start() -> None:
            self._application.create_background_task(self._keep_looking())

        self._application.run(pre_run=start)

    @property
    def _columns(self) -> int:
        return self._application.output.get_size().columns

    @property
    def _chosen(self) -> OnNode | None:
        callers = self._look.callers
        first = callers[0] if callers else None
        return next((each for each in callers if each.call_id == self._chosen_call), first)

    def _nodes_height(self) -> Dimension:
        most = max(1, (self._application.output.get_size().rows - 10) * 2 // 3)
        return Dimension.exact(min(most, max(3, len(self._look.callers))))

    def _layout(self) -> Layout:
        def text(lines: Callable[[], AnyFormattedText], style: str = "") -> Window:
            return Window(FormattedTextControl(lines), dont_extend_height=True, style=style)

        def rule(title: Callable[[], str]) -> Window:
            return text(lambda: view.rule(title(), self._columns))

        log = FormattedTextControl(lambda: view.log_lines(self._look))
        rows = [
            text(lambda: view.bar(self._look, self._columns), "class:bar"),
            rule(lambda: f"On now: {plural(len(self._look.callers), 'node')}"),
            text(lambda: view.node_headings(self._columns)),
            self._nodes,
            rule(lambda: view.today_title(self._look)),
            text(lambda: view.today(self._look)),
            rule(lambda: "Log, latest first"),
            Window(log, height=Dimension(preferred=0)),
            ConditionalContainer(text(lambda: [self._status]), ~self._asking),
            ConditionalContainer(self._answer, self._asking),
            text(lambda: view.keys(view.ANSWER_KEYS if self._question else view.KEYS)),
        ]
        return Layout(HSplit(rows), focused_element=self._nodes)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        def bind(names: str, action: Callable[[], None], when: Filter = ~self._asking) -> None:
            def handle(_event: KeyPressEvent) -> None:
                action()

            for name in names.split():
                keys.add(name, filter=when, eager=True)(handle)

        for name, step in {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}.items():
            bind(name, partial(self._move, step))
        bind("m M", self._ask_message)
        bind("a A", self._ask_message_for_all)
        bind("k K", self._ask_kick)
        bind("q Q c-c c-d", lambda: self._application.exit())
        bind("escape c-c", lambda: self._ask(None), when=self._asking)
        return keys

    def _move(self, step: int) -> None:
        if chosen := self._chosen:
            callers = self._look.callers
            index = min(max(0, callers.index(chosen) + step), len(callers) - 1)
            self._chosen_call = callers[index].call_id

    def _ask_message(self) -> None:
        if to := self._chosen:
            prompt = f"To {printable(to.user)} on node {to.node}:"
            self._ask(ConsolePrompt(prompt, to, lambda tx, text: send_message(tx, to.node, text)))

    def _ask_message_for_all(self) -> None:
        self._ask(
            ConsolePrompt("To everybody:", None, lambda tx, text: send_message(tx, None, text))
        )

    def _ask_kick(self) -> None:
        if to := self._chosen:
            prompt = f"Kick {printable(to.user)} from node {to.node}. Reason, if any:"
            self._ask(ConsolePrompt(prompt, to, lambda tx, text: send_kick(tx, to.node, text)))

    def _ask(self, question: ConsolePrompt | None) -> None:
        self._question, self._status, self._answer.text = question, ("", ""), ""
        self._application.layout.focus(self._answer if question else self._nodes)

    def _accept(self, buffer: Buffer) -> bool:
        if question := self._question:
            self._application.create_background_task(self._send(question, buffer.text))
        self._ask(None)
        return False

    async def _send(self, question: ConsolePrompt, text: str) -> None:
        try:
            done = await asyncio.to_thread(self._write, question, text)
            self._status = ("", f" {printable(done)}")
        except Refusal as refusal:
            self._status = ("class:trouble", f" {printable(str(refusal))}")
        await self._look_again()

    def _write(self, question: ConsolePrompt, text: str) -> str:
        with self._site.writing() as tx:
            caller = question.caller
            if caller and nodes.node_of(tx, caller.call_id) != caller.node:
                raise Refusal(f"{caller.user} has left node {caller.node}.")
            return question.send(tx, text)

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(REFRESH)
            await self._look_again()

    async def _look_again(self) -> None:
        try:
            self._look = await asyncio.to_thread(view.Snapshot.at, self._site)
        except Refusal as refusal:
            self._status = ("class:trouble", f" {printable(str(refusal))}")
        self._application.invalidate()
