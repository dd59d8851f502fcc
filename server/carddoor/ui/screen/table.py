"""Draws what surrounds a game in play, and handles the keys that every table has."""

from collections.abc import Iterable, Sequence
from typing import cast

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.flows.table import move_at_once
from carddoor.app.play.seat import Seat
from carddoor.app.requests import Aside, Choice, Leaving, Wish
from carddoor.app.session import ACCEPT
from carddoor.domain.scores.progress import Progress
from carddoor.games.rules import AnyPlay, Move
from carddoor.sdk import Controls, widgets
from carddoor.sdk.look import Look
from carddoor.sdk.view import Scene, Tally
from carddoor.sdk.widgets import NOTE_ROWS, Hint, Note
from carddoor.sdk.words import sentences
from carddoor.terminal.cells import Frame, Patch, label
from carddoor.terminal.input.keys import CLICK, RELEASE
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts import victory
from carddoor.ui.screen.parts.around_table import LEAVE, SCORES, ScreenParts
from carddoor.ui.screen.parts.side import Block

_LEAVING = (Hint("Enter", "leave"), Hint("E", "end it now"), Hint("Esc", "play on"))
_UNDER_BAND = Note("", "band")
_KEY_NAMES: dict[str, str] = {Keys.Enter: "enter", Keys.Tab: "tab", " ": "space"}
_WISHES = {"x": Wish.LEAVE, "q": Wish.LEAVE, "escape": Wish.LEAVE, "h": Wish.HELP, "?": Wish.HELP}
_WISHES |= {"s": Wish.SCORES, "v": Wish.SCORES, "u": Wish.UNDO, "i": Wish.HINT}
_WISHES |= {"n": Wish.NEXT, "w": Wish.REVIEW, "p": Wish.PRACTISE, "c": Wish.SHARE, "m": Wish.CUES}
_WISHES |= {"y": Wish.REDO}
_UNDO, _REDO = Hint("U", "undo"), Hint("Y", "redo")
_ANSWERS = {"enter": Leaving.GO, "e": Leaving.END, "escape": Leaving.STAY}


def _tally(own: Progress, gained: int, day_name: str, name: str) -> Tally:
    rank, day = own.rank_with(gained), own.day_points + gained
    best = (own.day_leader.points, own.day_leader.user) if own.day_leader else None
    if rank and day_name == "Today" and day > (best[0] if best else 0):
        best = (day, name)
    return Tally(day_name, day, own.season_points + gained, f"#{rank}" if rank else "-", best)


class TablePage(Page[Wish | Move | Aside | Choice | Leaving]):
    is_table = True
    command_keys = frozenset([*_WISHES, *"efr"])

    def __init__(self, display: Display, seat: Seat) -> None:
        super().__init__(display)
        self.seat, self.view = seat, seat.game.view
        self.controls, self._narrator = seat.game.controls(), seat.game.narrator
        self.takes_drags = type(self.controls).release is not Controls.release
        self.move_keys = (*self.controls.moves, *self.controls.other_keys)
        self._leaving = False
        self._band: Sequence[Patch] = ()
        self._parts: ScreenParts = (seat.occasion.on_screen or ScreenParts)(display, seat)
        self._keys_for: tuple[object, ...] = ()
        self._surround_at: int | None = -1  # seconds on the clock, or -1 once it is out of date
        self._tallied_for: tuple[object, ...] = ()
        out = self.session.time_out
        self._times = (f"{self.session.time_in:%H:%M}", f"{out:%H:%M}" if out else "--:--")
        if seat.table.resumed:
            self.say(f"Your {seat.game.unit} is just as you left it.")
        elif seat.play.moves:
            self.say(f"Playing on after move {len(seat.play.moves):,}, as practice.")

    def surround(self, look: Look) -> Iterable[Patch]:
        """Gives the title and keys, which no move changes, so they are seldom made again."""
        seat, session = self.seat, self.session
        afterwards = seat.ending and self._parts.hints_afterwards()  # A match may change them.
        of_game = (seat.progress, seat.lost, afterwards, self._leaving, seat.can_redo)
        depends_on = (look, of_game, session.player, session.node, session.watchers)
        if depends_on != self._keys_for:
            self._keys_for, self._keys = depends_on, tuple(self._key_bar(look))
            self._surround_at = -1
        if (clock := self._parts.clock()) != self._surround_at:
            self._surround_at, self._surround = clock, tuple(super().surround(look))
        return self._surround

    def heading(self, look: Look) -> Iterable[Patch]:
        watchers = self.session.watchers if self.session.preferences.watchable else 0
        watched = f"{watchers} watching" if watchers else ""
        middle = watched if watched and look.compact else self._parts.subtitle()
        right = watched or self.whereabouts()
        if self.session.time_out and not (look.compact or self.view.keys):
            both = f"{right} · call ends {self._times[1]}"
            right = both if len(self.view.title + middle + both) + 8 < look.columns else right
        return widgets.title_bar(look, self.view.title, middle, right)

    @property
    def _tally(self) -> Tally | None:
        """Gives the player's standing, which is kept, since most moves score nothing."""
        seat = self.seat
        if (now := (seat.progress, seat.gained, self.session.player)) != self._tallied_for:
            own, gained, _ = self._tallied_for = now
            self._tallied = (
                _tally(own, gained, self._parts.day_name, self.session.name) if own else None
            )
        return self._tallied

    def scene(self) -> Scene:
        seat = self.seat
        pointer = self.controls.pointer or (step.move if (step := seat.step) else None)
        cues = self.session.preferences.cues and not seat.ending
        play, held = seat.play, drag.start.data if (drag := self.display.stage.drag) else ""
        return Scene(
            play.position,
            seat.game.chosen,
            pointer,
            self._tally,
            False,
            play.moves,
            cues,
            held,
            play.taken_back,
        )

    def body(self, look: Look) -> Iterable[Patch]:
        frame = self.view.draw(look, self.scene())
        if self.seat.ending and self._parts.is_victory():
            frame += self._celebration(look)
        return frame

    def _celebration(self, look: Look) -> tuple[Patch, ...]:
        return tuple(self._parts.celebration(look, self.view.empty_area(look)))

    def blocks(self, look: Look) -> tuple[Block, ...]:
        return self._parts.blocks(look, self._tally)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        return self._keys

    def _key_bar(self, look: Look) -> Iterable[Patch]:
        seat, count = self.seat, ""
        if seat.lost:
            hints: tuple[Hint, ...] = (SCORES, LEAVE)
        elif seat.ending:
            hints = self._parts.hints_afterwards()
        else:
            aids = [_UNDO] * seat.allows_undo + [_REDO] * seat.can_redo
            aids += [Hint(each.key, each.label.lower()) for each in seat.occasion.extras()]
            aids.append(Hint("I", "hint") if seat.is_practice else SCORES)
            hints = (*self.controls.hints, *aids, Hint("H", "help"), LEAVE)
            hints = _LEAVING if self._leaving else hints
        if look.compact or not self.view.keys:
            return widgets.key_bar(look, hints)
        if own := seat.progress:
            units = f"{seat.game.unit.title()}s"
            count = f"{units} played {own.allowance.played}   {units} left {own.allowance.left}"
        left = " Time in {}   Time out {}".format(*self._times)
        status = left + count.rjust(look.columns - 1 - len(left))
        bar = label(0, look.size.rows - 1, status, look.bar.text, look.size.columns)
        return *self.view.keys(look, hints), bar

    def draw(self) -> Frame:
        look = self.display.look
        self._band = self._parts.band(look, look.size.rows - 2 - look.compact)
        return [*super().draw(), *self._band] if self._band else super().draw()

    def notes(self) -> tuple[Note, ...]:
        return (*self._notes(), _UNDER_BAND) if self._band else self._notes()

    def _notes(self) -> tuple[Note, ...]:
        seat = self.seat
        if seat.lost:
            return Note(seat.lost, "heading"), Note("X leaves this table.", "band")
        if seat.ending:
            last = self.note.text if self.note else self._parts.what_next()
            return *self._parts.verdict(), Note(last, "band")
        if self._leaving:
            question = Note(f"Leave this {seat.game.unit}?", "heading")
            return question, self.note or Note(
                f"Enter {seat.occasion.leaving(seat)}. E ends it. Esc plays on.", "band"
            )
        if step := seat.step:
            refused = self.note and self.note.tone != "cheer"
            return Note(step.reason, "band"), self.note if self.note and refused else Note(
                step.advice, "heading"
            )
        if seat.warning and not (self.note or self.controls.pointer):
            return (Note(seat.warning, "warning"),)
        standing = self.controls.note(seat.play.position)
        return (self.note,) if self.note else (Note(standing),) if standing else ()

    async def wish(self) -> Wish | Move | Aside | Choice:
        await self._parts.refresh()
        return cast(Wish | Move | Aside | Choice, await self.show())

    async def ask_to_leave(self) -> Leaving:
        self._leaving = True
        answer = await self.show()
        self._leaving, self.controls.pointer = False, None
        return answer if isinstance(answer, Leaving) else Leaving.STAY

    def show_moves(self, before: AnyPlay) -> None:
        seat, self.controls.pointer = self.seat, None
        if seat.in_play and (cheer := self._narrator.cheer(before.position, seat.play.position)):
            self.say(f"*  {cheer}  *", "cheer")
        if seat.in_play and (effect := self.view.effect):
            self.display.play(lambda: effect(self.display.look, self.scene(), before.position))

    def show_undo(self) -> None:
        self.controls.pointer = None
        self.say("Taken back. Y redoes it." if self.seat.can_redo else "Taken back.")

    def show_hint(self, kind: str, move: Move) -> None:
        self.controls.pointer = move
        position = self.seat.play.position
        named = f"{kind}: {self._narrator.name(position, move)}."
        self.say(sentences(named, self.controls.note(position)))

    def show_result(self) -> None:
        if self._parts.is_victory():
            self.note, display = None, self.display
            look = display.look_with(
                max(NOTE_ROWS, len(widgets.note_rows(self.notes(), display.look.area.columns)))
            )
            display.play(lambda: victory.behind(look, self._celebration(look)))

    @on(ANY_KEY)
    def _press(self, key: KeyPress) -> None:
        name, controls = _KEY_NAMES.get(key.key) or key.key.lower(), self.controls
        if self._leaving and self.seat.in_play:
            if name in _ANSWERS:
                self.close(_ANSWERS[name])
            elif key.key is not Keys.Ignore:
                self.say("Answer with Enter, E or Esc.", "band")
        elif self.seat.in_play and (name in controls.moves or name in controls.other_keys):
            self._make(controls.press(self.seat.play.position, name))
        elif name == "escape" and controls.pointer:
            controls.pointer = None
        elif name == "e" and self.seat.occasion.goes_on and self.seat.in_play:
            self.close(Wish.LEAVE)  # which asks, so that one stray key ends nothing
        elif extra := [each for each in self.seat.occasion.extras() if each.key.lower() == name]:
            self.close(extra[0])
        elif name == ACCEPT:
            self.unknown_key(key)
        elif name == "/":
            self.close(Aside())
        elif name == "f" and self.seat.game.finish and self.seat.in_play:
            self.close(Wish.FINISH)
        elif name == "r":
            self.display.stage.redraw()
        elif name in _WISHES and (name != "q" or name not in controls.other_keys):
            self.close(_WISHES[name])  # where Q is the Queen, it must not leave once play is over
        elif key.key == key.data and self.seat.in_play:
            keys = ", ".join(hint.name for hint in controls.hints)
            shift = " On AZERTY, digits need Shift." * (key.data in "&\"'(-_")
            self.refuse(f"“{name}” does nothing here: try {keys}, or H for help.{shift}")
        elif self.seat.in_play:  # afterwards the notes already say what can be done
            self.unknown_key(key)

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        if self.seat.in_play and not self._leaving:
            self._make(self.controls.click(self.seat.play.position, key.data))

    @on(RELEASE)
    def _release(self, key: KeyPress) -> None:
        if self.seat.in_play and not self._leaving:
            self._make(self.controls.release(self.seat.play.position, key.data))

    def _make(self, move: Move | None) -> None:
        before = self.seat.play
        if move and move_at_once(self.seat, move):
            self.show_moves(before)
        elif move:
            self.close(move)
