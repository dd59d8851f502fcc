"""A game in play: all that the two tables have in common."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from prompt_toolkit.key_binding import KeyPress

from carddoor.app import remarks
from carddoor.app.seat import Seat
from carddoor.domain.play import records
from carddoor.domain.scores.progress import Progress
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.view import Scene, Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.store.schema import Mode
from carddoor.terminal.cells import Patch
from carddoor.terminal.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, Job, on
from carddoor.ui.screen import victory
from carddoor.ui.screen.help import show_help
from carddoor.ui.screen.page import Page, Room
from carddoor.ui.screen.replay import Retry, replay
from carddoor.ui.screen.scores import Tab, show_scores

Outcome: TypeAlias = Literal["leave", "next"] | Retry

_LEAVING = (Hint("Enter", "keep for later"), Hint("E", "end it now"), Hint("Esc", "play on"))
_LEAVE, _SCORES = Hint("X", "leave"), Hint("V", "scores")
_AFTERWARDS = (Hint("W", "review"), Hint("P", "practise it"), _SCORES, _LEAVE)


def _tally(own: Progress, gained: int, day_name: str, name: str) -> Tally:
    rank, day = own.rank_with(gained), own.day_points + gained
    best = (own.day_leader.points, own.day_leader.user) if own.day_leader else None
    if rank and day_name == "Today" and day > (best[0] if best else 0):
        best = (day, name)
    return Tally(day_name, day, own.season_points + gained, f"#{rank}" if rank else "-", best)


class TableScreen(Page[Outcome]):
    def __init__(self, room: Room, seat: Seat) -> None:
        super().__init__(room)
        self.seat, self.view = seat, seat.game.view
        self.controls = seat.game.controls()
        self._leaving = False
        self._victory_frame = 0
        self._surround_for: tuple[object, ...] = ()
        out = self.session.time_out
        self._times = (f"{self.session.time_in:%H:%M}", f"{out:%H:%M}" if out else "--:--")
        table = seat.table
        self._day_name = "Today" if table.day == table.dealt_on else remarks.short_date(table.day)
        if table.resumed:
            self.say(f"Your {seat.game.unit} is just as you left it.")

    def ground(self, look: Look) -> Pens:
        return look.felt

    def surround(self, look: Look) -> Iterable[Patch]:
        """None of it changes with a move, so it is made again only when one of these does."""
        seat, session = self.seat, self.session
        of_game = (seat.progress, seat.lost, seat.ending, self._leaving)
        depends_on = (look, of_game, session.player, session.node, session.watchers)
        if depends_on != self._surround_for:
            self._surround, self._surround_for = tuple(super().surround(look)), depends_on
        return self._surround

    def heading(self, look: Look) -> Iterable[Patch]:
        watchers = self.session.watchers if self.session.preferences.watchable else 0
        watched = f"{watchers} watching" if watchers else ""
        middle = watched if watched and look.compact else self.subtitle()
        right = f"{watched} · node {self.session.node}" if watched else self.whereabouts()
        return (widgets.title_bar(look, self.view.title, middle, right),)

    def subtitle(self) -> str:
        seat = self.seat
        if seat.progress is None or seat.table.mode is not Mode.SCORED:
            return {Mode.DAILY: "Daily deal", Mode.PRACTICE: "Practice"}.get(seat.table.mode, "")
        allowance = seat.progress.allowance
        count = (
            f"{seat.game.unit.title()} {allowance.played} of {allowance.played + allowance.left}"
        )
        if allowance.day != seat.table.day or not allowance.played:
            count = "Carried over"
        return count if self._day_name == "Today" else f"{count} for {self._day_name}"

    def body(self, look: Look) -> Iterable[Patch]:
        seat, own = self.seat, self.seat.progress
        tally = _tally(own, seat.gained, self._day_name, self.session.name) if own else None
        pointer = self.controls.pointer or (step.move if (step := seat.step) else None)
        cheering = self.note is not None and self.note.tone == "cheer"
        scene = Scene(
            seat.play.position,
            {"face_down": seat.table.face_down},
            pointer,
            tally,
            self._times,
            cheering,
        )
        frame = self.view.draw(look, scene)
        if seat.ending is Ending.WON:
            frame += victory.victory(look, self.view.empty_area(look), self._victory_frame)
        return frame

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        seat, count = self.seat, ""
        if seat.lost:
            hints: tuple[Hint, ...] = (_SCORES, _LEAVE)
        elif seat.ending:
            daily = seat.table.mode is Mode.DAILY
            onward = Hint("N", "what next" if self._is_out else "next deal")
            hints = (_SCORES, _LEAVE) if daily else (onward, *_AFTERWARDS)
        else:
            aids = (Hint("U", "undo"), Hint("I", "hint")) if seat.is_practice else (_SCORES,)
            hints = (*self.controls.hints, *aids, Hint("H", "help"), _LEAVE)
            hints = _LEAVING if self._leaving else hints
        if own := seat.progress:
            units = f"{seat.game.unit.title()}s"
            count = f"{units} played {own.allowance.played}   {units} left {own.allowance.left}"
        return self.view.keys(look, hints, self._times, count)

    def notes(self) -> tuple[Note, ...]:
        seat = self.seat
        if seat.lost:
            return Note(seat.lost, "heading"), Note("X leaves this table.", "band")
        if seat.ending:
            return self._verdict(seat.ending)
        if self._leaving:
            question = Note(f"Leave this {seat.game.unit}?", "heading")
            return question, self.note or Note(
                "Enter keeps it for later. E ends it. Esc plays on.", "band"
            )
        if step := seat.step:
            refused = self.note and self.note.tone != "cheer"
            return Note(step.reason, "band"), self.note if self.note and refused else Note(
                step.advice, "heading"
            )
        return (self.note,) if self.note else self.standing_notes()

    def standing_notes(self) -> tuple[Note, ...]:
        return (Note(text),) if (text := self.controls.note(self.seat.play.position)) else ()

    def _verdict(self, ending: Ending) -> tuple[Note, ...]:
        seat, game = self.seat, self.seat.game
        outcome = "You win" if ending is Ending.WON else f"{game.unit} over"
        points = f"{outcome.upper()} · {seat.play.position.score:,} points"
        if seat.table.mode is Mode.DAILY:
            then = "A new deal comes at midnight."
        elif seat.progress is None:
            then = "N deals another."
        else:
            then = f"{remarks.games_left(game, seat.progress.allowance, self.session.today)}."
            then += " N shows what else you can play." if self._is_out else " N deals the next."
        why = self.note.text if self.note else remarks.why_over(seat.play, ending)
        why = f"{why} {remarks.earned(game, seat.free_games_earned)}".strip()
        return Note(points, "heading"), Note(why, "band"), Note(then, "band")

    @property
    def _is_out(self) -> bool:
        return self.seat.progress is not None and not self.seat.progress.allowance.left

    @property
    def taking_moves(self) -> bool:
        return self.seat.in_play and not self._leaving

    def move(self, move: Move) -> Job | None:
        """Drawn at once and saved behind; but the last move is saved first."""
        if not self.taking_moves:
            return None
        before, after = self.seat.play, self.seat.consider(move)
        self.controls.pointer = None
        if after.ending:
            return self._finish(after)
        self.seat.accept(after)
        if cheer := self.seat.game.narrator.cheer(before.position, after.position):
            self.say(f"*  {cheer}  *", "cheer")
        return None

    async def _finish(self, play: AnyPlay | None) -> None:
        await self.seat.finish(play)
        if self.seat.ending is Ending.WON:
            self.animate(self._next_victory_frame, victory.FRAME_TIME)

    def _next_victory_frame(self) -> float | None:
        self._victory_frame += 1
        return victory.FRAME_TIME if self._victory_frame < victory.FRAMES else None

    @on(ANY_KEY)
    def _own_key(self, key: KeyPress) -> Job | None:
        name = {"c-m": "enter", "c-i": "tab", " ": "space"}.get(key.key, key.key).lower()
        controls, position = self.controls, self.seat.play.position
        if name not in controls.moves and name not in controls.other_keys:
            return self.leave(key) if name == "q" else None
        move = controls.press(position, name) if self.taking_moves else None
        return self.move(move) if move else None

    @on(CLICK)
    def _click(self, key: KeyPress) -> Job | None:
        move = self.controls.click(self.seat.play.position, key.data)
        return self.move(move) if move else None

    @on("enter")
    def _enter(self, key: KeyPress) -> Job | None:
        if self._leaving:
            self.close("leave")
        return self._own_key(key)

    @on("x")
    def leave(self, key: KeyPress) -> None:
        # A guest's game cannot be kept, so there is nothing to ask.
        if self.seat.in_play and self.session.player:
            self._leaving = True
        else:
            self.close("leave")

    @on("escape")
    def _escape(self, key: KeyPress) -> None:
        if self._leaving and self.seat.in_play:
            self._leaving = False
        elif self.controls.pointer:
            self.controls.pointer = None
        else:
            self.leave(key)

    @on("e")
    async def _end(self, key: KeyPress) -> None:
        if self._leaving and self.seat.in_play:
            await self._finish(None)
            self._leaving, self.controls.pointer = False, None

    @on("n")
    def _next(self, key: KeyPress) -> None:
        if self.seat.ending and self.seat.table.mode is not Mode.DAILY:
            self.close("next")

    @on("u")
    def _undo(self, key: KeyPress) -> None:
        if self.taking_moves:
            self.seat.undo()
            self.controls.pointer = None
            self.say("Taken back.")

    @on("i")
    async def _hint(self, key: KeyPress) -> None:
        if self.taking_moves:
            self.controls.pointer = await self.seat.hint()
            self.say(
                "Hint: "
                + self.seat.game.narrator.name(self.seat.play.position, self.controls.pointer)
                + "."
            )

    @on("w")
    async def _review(self, key: KeyPress) -> None:
        if self.seat.ending and (retry := await replay(self.room, self.seat.table.id, review=True)):
            self.close(retry)

    @on("p")
    async def _practise(self, key: KeyPress) -> None:
        if self.seat.ending:
            record = await self.session.db.read(records.for_replay, self.seat.table.id)
            self.close(Retry(self.seat.game, record.replayed().deal))

    @on("v", "s")
    async def _scores(self, key: KeyPress) -> None:
        await self.session.db.flush_briefly()
        tab: Tab = "daily-deal" if self.seat.table.mode is Mode.DAILY else "top-ten"
        if retry := await show_scores(self.room, self.seat.game, tab):
            self.close(retry)

    @on("h", "?")
    async def _help(self, key: KeyPress) -> None:
        await show_help(self.room, self.seat.game)

    @on("r")
    def _redraw(self, key: KeyPress) -> None:
        self.room.stage.redraw()
