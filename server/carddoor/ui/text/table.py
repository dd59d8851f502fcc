"""Turns lines typed at a table into moves and wishes, and says what happens."""

from carddoor.app import remarks
from carddoor.app.play.seat import Seat
from carddoor.app.requests import Aside, Choice, Leaving, Wish
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.plaintext import SLASHES
from carddoor.sdk import words
from carddoor.ui.text import narration
from carddoor.ui.text.dialogue import HELP, Dialogue

_ALWAYS = {"s": Wish.SCORES, "v": Wish.SCORES, "n": Wish.NEXT} | dict.fromkeys(HELP, Wish.HELP)
_IN_PLAY = _ALWAYS | {"u": Wish.UNDO, "i": Wish.HINT}
_AFTERWARDS = _ALWAYS | {"g": Wish.REVIEW, "c": Wish.SHARE}
_LEAVING = {"": Leaving.GO, "e": Leaving.END, "r": Leaving.STAY, "esc": Leaving.STAY}


class SpokenParts:
    """Text mode says these parts around the cards. A mode that differs brings its own."""

    def __init__(self, dialogue: Dialogue, seat: Seat) -> None:
        self.dialogue, self.seat = dialogue, seat

    def catch_up(self, has_moved: bool) -> None:
        """Says whatever is new away from the cards, after a move or between the player's lines."""

    def heading(self) -> str:
        seat, table, made = self.seat, self.seat.table, len(self.seat.table.play.moves)
        return words.sentences(
            f"{seat.game.title}, {'guided hand' if seat.step else seat.occasion.purpose}.",
            "Carrying on where you left off." if table.resumed else None,
            f"Playing on after move {made:,}." if made and not table.resumed else None,
            f"It makes up {words.day(table.day)}." if table.day != table.dealt_on else None,
            self._games_left(),
        )

    def standing(self) -> str:
        seat = self.seat
        if not (own := seat.progress):
            return ""
        day = (
            "today"
            if seat.table.day == self.seat.session.today
            else f"for {words.day(seat.table.day)}"
        )
        rank = own.rank_with(seat.gained)
        return (
            f"You have {words.points(own.day_points + seat.gained)} {day} and"
            f" {own.season_points + seat.gained:,} this month{f', rank {rank:,}' if rank else ''}."
            f" {self._games_left()}"
        )

    def _games_left(self) -> str:
        own = self.seat.progress
        return (
            f"{remarks.games_left(self.seat.game, own.allowance, self.seat.session.today)}."
            if own
            else ""
        )


class SpokenTable:
    def __init__(self, dialogue: Dialogue, seat: Seat) -> None:
        self._dialogue, self._seat = dialogue, seat
        self._game, self._narrator, self._say = seat.game, seat.game.narrator, dialogue.say
        self._parts: SpokenParts = (seat.occasion.in_text or SpokenParts)(dialogue, seat)
        self._told_of_loss = self._told_of_end = self._owes_keys = False
        self._warned = ""

    def describe_game(self) -> None:
        self._say(self._parts.heading(), remarks.table_commands(self._seat), *self._summary())

    async def wish(self) -> Wish | Move | Aside | Choice:
        seat = self._seat
        if self._owes_keys:
            self._say(remarks.table_commands(seat))
        while True:
            self.tell_of_loss()
            typed = await self._dialogue.command("Move" if seat.in_play else "Next", spaces="space")
            with self._dialogue.refusals():
                if wish := Wish.LEAVE if seat.lost else self._understand(typed):
                    self._owes_keys = wish is Wish.REVIEW
                    return wish

    def _understand(self, typed: str) -> Wish | Move | Aside | Choice | None:
        seat, position = self._seat, self._seat.play.position
        if typed.startswith(SLASHES):
            return Aside(self._dialogue.as_typed.strip()[1:])
        if typed == "r":
            table = narration.whole_table(self._game, position)
            self._say(self._parts.standing(), *table, self._guidance())
            return None
        if typed in self._narrator.leave:
            return Wish.LEAVE
        if extra := [each for each in seat.occasion.extras() if each.label.lower() == typed]:
            return extra[0]
        if typed == "e" and seat.occasion.goes_on and seat.in_play:
            return Wish.END
        if typed == "f" and self._game.finish and seat.in_play:
            return Wish.FINISH
        if wish := (_IN_PLAY if seat.in_play else _AFTERWARDS).get(typed):
            return wish
        if not seat.in_play:
            raise Refusal(remarks.table_commands(seat))
        if not (move := self._narrator.read(position, typed)):
            if typed == "y":  # A game that has a move of this name keeps it.
                return Wish.REDO
            raise Refusal(f"That is not a move. {self._narrator.keys} H is help.")
        if (step := seat.step) and step.move and step.move != move:
            raise Refusal(f"Not yet. {self._narrator.advise(position, step.move)}")
        return move

    async def ask_to_leave(self) -> Leaving:
        seat, answer = self._seat, None
        while seat.in_play and not answer:
            self._say(
                f"Enter {seat.occasion.leaving(seat)}, E ends it with its points, R returns to it."
            )
            answer = _LEAVING.get(await self._dialogue.command("Leave"))
        if answer is Leaving.STAY and seat.in_play:
            self._say(*self._summary())
        return answer or Leaving.STAY

    def show_moves(self, before: AnyPlay) -> None:
        made = self._seat.play.moves[len(before.moves) :]
        self._say(*narration.moves(self._game, before.position, made), self._guidance())
        self._owes_keys = not self._seat.in_play
        if self._seat.in_play:
            self._parts.catch_up(has_moved=True)

    def show_undo(self) -> None:
        self._warned = ""
        self._say("Undone." if self._seat.is_practice else "Taken back.", *self._summary())

    def show_hint(self, kind: str, move: Move) -> None:
        self._say(f"{kind}: {self._narrator.advise(self._seat.play.position, move)}")

    def show_result(self) -> None:
        if self._told_of_end:
            return
        seat, self._told_of_end = self._seat, True
        self._owes_keys |= seat.occasion.goes_on
        score = f"Final score {seat.play.position.score:,}."
        earned = remarks.earned(self._game, seat.free_games_earned)
        self._say(words.sentences(remarks.why_over(seat), score, earned), self._parts.standing())
        self._parts.catch_up(has_moved=True)

    def tell_of_loss(self, leaving: bool = False) -> None:
        """Says what no line of the player's has caused, such as the loss of the game or of time."""
        if not leaving and (warning := self._seat.warning) != self._warned:
            self._warned = warning
            self._say(warning)
        if self._seat.lost and not self._told_of_loss:
            self._told_of_loss = True
            self._say(self._seat.lost, "" if leaving else "Press Enter to leave the table.")
        if self._seat.ending is Ending.EXPIRED and not self._told_of_end:
            self.show_result()
            self._say(remarks.table_commands(self._seat))
        elif self._seat.in_play or self._told_of_end:
            self._parts.catch_up(has_moved=False)

    def _summary(self) -> list[str]:
        return [*narration.summary(self._game, self._seat.play.position), self._guidance()]

    def _guidance(self) -> str:
        """Gives a guided hand's reason, with advice for typed lines in place of single keys."""
        if not (self._seat.in_play and (step := self._seat.step)):
            return ""
        advice = step.move and self._narrator.advise(self._seat.play.position, step.move)
        return f"{step.reason} {advice or step.advice}"
