"""A shared table on the full screen."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.requests import Aside, Leaving, Wish
from carddoor.errors import Refusal
from carddoor.features.tables import sheet, wording
from carddoor.features.tables.choosing import Chooser
from carddoor.features.tables.sitting import Sitting, TableWish
from carddoor.features.talk.chat import speaker
from carddoor.sdk import RANKS, Look, Move, Patch, TableScene, cards_of, face_name, series, widgets
from carddoor.sdk.widgets import Hint, Note
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts import victory
from carddoor.ui.screen.parts.side import Block, PanelLine

_WISHES = {"x": Wish.LEAVE, "escape": Wish.LEAVE, "h": Wish.HELP, "?": Wish.HELP, "i": Wish.HINT}
_WISHES |= {"n": Wish.NEXT, "w": Wish.REVIEW, "c": Wish.SHARE}
_ANSWERS = {"c-m": Leaving.GO, "e": Leaving.END, "escape": Leaving.STAY}
_STEPS = {"left": -1, "right": 1}
_RANK_KEYS = {rank.lower(): rank for rank in RANKS} | {"0": "T"}
_SHEET, _HELP, _LEAVE = Hint("V", "scores"), Hint("H", "help"), Hint("X", "leave")
_BACKLOG = 40  # beats. With more waiting than one count or trick explains, they are shown faster.


@contextmanager
def table_page(display: Display, sitting: Sitting) -> Iterator["SharedTablePage"]:
    page = SharedTablePage(display, sitting)
    with sitting.heard_by(page.keep_pace):
        try:
            yield page
        finally:
            page.stop()


class SharedTablePage(Page[TableWish | Leaving]):
    is_table = True
    move_keys = frozenset([*_RANK_KEYS, "1"])
    command_keys = frozenset([*_WISHES, *"esvr"])

    def __init__(self, display: Display, sitting: Sitting) -> None:
        super().__init__(display)
        self._sitting, self._playback, self._chooser = sitting, sitting.playback, Chooser()
        self.title = sitting.table.spec.title
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._shown_at = self._loop.time()
        self._is_leaving = self._shows_sheet = False

    async def wish(self) -> TableWish:
        self._loop.call_soon(self.keep_pace)  # Time stands still while another page is up.
        wish = await self.show()
        assert not isinstance(wish, Leaving)
        return wish

    async def ask_to_leave(self) -> Leaving:
        self._is_leaving = True
        answer = await self.show()
        self._is_leaving = False
        return answer if isinstance(answer, Leaving) else Leaving.STAY

    def show_hint(self, move: Move) -> None:
        self._chooser.suggest(move)
        self.say(f"Hint: {_named(move)}. Enter plays {'them' if cards_of(move)[1:] else 'it'}.")

    # Time

    def keep_pace(self) -> None:
        """Shows every beat that has fallen due, and sets a timer for the next."""
        self.stop()
        while self.display.stage.screen is self and (pause := self._pause()) is not None:
            if (due := self._shown_at + pause) > self._loop.time():
                self._timer = self._loop.call_at(due, self.keep_pace)
                break
            self._playback.step()
            self.note = None
            self._moved_on()
        self.display.stage.invalidate()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _pause(self) -> float | None:
        """Gives the time for which the present beat stays, or None if it waits for something."""
        playback = self._playback
        if not playback.is_behind or (playback.now.sheet and self._sitting.is_alone):
            return None
        delay = playback.coming[0].delay if playback.coming else 0
        seconds = max(delay, playback.now.beat.seconds * playback.is_holding)
        return seconds / (1 + len(playback.coming) // _BACKLOG) ** 2

    def _moved_on(self) -> None:
        self._shown_at, shown, display = self._loop.time(), self._playback.now, self.display
        own, places = shown.party.own, shown.position.places
        if shown.sheet and places and own is not None and places[own] == 1:
            display.play(lambda: victory.cascade(display.look, display.look.area))

    # Drawing

    def _choosing(self) -> Chooser:
        shown = self._playback.now
        own = shown.party.own
        self._chooser.offer(() if own is None else shown.position.hands[own], self._sitting.moves)
        return self._chooser

    def subtitle(self) -> str:
        return f"Hand {self._playback.now.hand + 1}" + ", watching" * (self._sitting.seat is None)

    def body(self, look: Look) -> Iterable[Patch]:
        sitting, shown, chooser = self._sitting, self._playback.now, self._choosing()
        focus = shown.beat.focus if self._playback.is_holding else None
        choice = (chooser.playable or None, chooser.pointer, chooser.picked)
        scene = TableScene(shown.position, shown.party, focus, sitting.tags, *choice)
        frame = sitting.table.spec.draw(look, scene)
        if shown.sheet or self._shows_sheet:
            return sheet.laid_over(frame, look, shown.sheet or sitting.sheet, shown.party)
        return frame

    def blocks(self, look: Look) -> tuple[Block, ...]:
        if not look.side:
            return ()
        sitting, shown = self._sitting, self._playback.now
        lines = tuple(PanelLine(fact, tone="muted") for fact in wording.facts(sitting))
        return sheet.block(look.side, shown.sheet or sitting.sheet, shown.party), Block(
            "Table", lines
        )

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        sitting, chooser = self._sitting, self._choosing()
        if self._is_leaving:
            hints = [
                Hint("Enter", "leave"),
                Hint("E", wording.leaving(sitting)[1]),
                Hint("Esc", "stay"),
            ]
        elif sitting.is_over:
            hints = [Hint("N", "new game"), Hint("W", "replay"), _LEAVE]
        elif self._playback.now.sheet:
            hints = [Hint("Enter", "go on"), Hint("W", "replay"), _HELP, _LEAVE]
        elif self._playback.now.party.own is None:
            hints = [_SHEET, Hint("W", "replay"), _HELP, _LEAVE]
        else:
            several = chooser.wanted > 1
            hints = [Hint("←→", "choose"), *[Hint("Space", "pick")] * several]
            hints.append(Hint("Enter", "send" if several else "play"))
            hints += [
                *(
                    [Hint("I", "hint")]
                    if sitting.is_alone
                    else [Hint("/", "talk")] * bool(speaker(self.session))
                ),
                _SHEET,
                _HELP,
                _LEAVE,
            ]
        return widgets.key_bar(look, tuple(hints))

    def notes(self) -> tuple[Note, ...]:
        sitting, shown = self._sitting, self._playback.now
        if self._is_leaving:
            keeps, ends = wording.leaving(sitting)
            return Note("Leave this table?", "heading"), Note(f"Enter {keeps}. E {ends}.", "band")
        if shown.sheet:
            then = "N starts another." if sitting.is_over else "Any key goes on."
            return Note(shown.beat.words, "heading"), self.note or Note(then, "band")
        if predicament := wording.predicament(sitting):
            return Note(predicament, "heading"), self.note or Note(
                "Press any key." * sitting.is_away
            )
        if self._playback.is_behind:
            return (self.note or Note(shown.beat.words),)
        if sitting.moves and (step := sitting.step):
            advice = f"Play the {_named(step.move)}." if step.move else "Play on. I gives a hint."
            return Note(step.reason, "band"), self.note or Note(advice, "heading")
        if self.note:
            return (self.note,)
        # The last deed is an aside, so it gives way if there is no room for both.
        deed = Note(shown.beat.words, "aside")
        return deed, self._prompt() if sitting.moves else Note(wording.awaited(sitting))

    def _prompt(self) -> Note:
        chooser, shown = self._choosing(), self._playback.now
        request = self._sitting.table.spec.narrator.request(shown.position, shown.party)
        if chooser.wanted > 1 and chooser.pointer not in chooser.words:
            is_whole = len(chooser.picked) == chooser.wanted
            return Note(f"{request} {'Enter sends them' if is_whole else 'Space picks one'}.")
        if not chooser.move:
            others = f" ← → also reach {series(chooser.words)}." if chooser.words else ""
            return Note(request + others)
        try:
            self._sitting.check(chooser.move)
        except Refusal as refusal:
            return Note(str(refusal), "warning")
        return Note(f"Enter plays {_named(chooser.move)}.")

    # Keys

    @on(ANY_KEY)
    def _press(self, key: KeyPress) -> None:
        name, sitting = key.key.lower(), self._sitting
        if key.key is Keys.Ignore:
            return
        if self._is_leaving:
            if name in _ANSWERS:
                self.close(_ANSWERS[name])
        elif self._shows_sheet:
            self._shows_sheet = False
        elif name == "escape" and (self._chooser.pointer or self._chooser.picked):
            self._chooser.clear()
        elif name in _WISHES:
            self.close(_WISHES[name])
        elif name == "/":
            self.close(Aside())
        elif name in ("s", "v"):
            self._shows_sheet = True
        elif name == "r":
            self.display.stage.redraw()
        elif sitting.is_away:
            self.close(None)
        else:
            self._choose(name, key)

    def _choose(self, name: str, key: KeyPress) -> None:
        """Any key hurries the table. One that does so may still choose a card, but plays none."""
        was_behind, was_at_sheet = self._playback.is_behind, self._playback.now.sheet
        if was_behind:
            self._playback.hurry()
            self._moved_on()
            self.keep_pace()
        chooser = self._choosing()
        if was_at_sheet or (was_behind and not self._sitting.moves):
            return
        if name in _STEPS:
            chooser.step(_STEPS[name])
        elif name in _RANK_KEYS:
            chooser.point_at_rank(_RANK_KEYS[name])
        elif key.key == CLICK and key.data in chooser.hand:
            is_again, chooser.pointer = chooser.pointer == key.data, key.data
            if chooser.wanted > 1:
                chooser.pick()
            elif is_again and not was_behind:
                self._send()
        elif was_behind or name == "1":  # The 0 of a typed 10 chooses the Ten.
            return
        elif name == " " and chooser.wanted > 1:
            chooser.pick()
        elif name in (" ", Keys.Enter):
            self._send()
        else:
            self.unknown_key(key)

    def _send(self) -> None:
        self._sitting.check_turn()
        if not (move := self._chooser.move):
            several = ", and pick it with Space" * (self._chooser.wanted > 1)
            raise Refusal(f"Choose a card with ← → or its rank{several}.")
        self._sitting.check(move)
        self._chooser.clear()  # The same key again then has nothing to play.
        self.close(self._sitting.answer(move))


def _named(move: Move) -> str:
    return series(map(face_name, cards_of(move))) if cards_of(move) else move
