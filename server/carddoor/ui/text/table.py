"""One game at the table, either game, from sitting down to getting up."""

from enum import Enum, auto

from carddoor.app import remarks
from carddoor.app.seat import Seat
from carddoor.errors import Refusal
from carddoor.games.rules import Ending, Move
from carddoor.sdk import words
from carddoor.store.schema import Mode
from carddoor.ui.text import narration, replay, standings
from carddoor.ui.text.talk import HELP, Talk

_KINDS = {Mode.SCORED: "for points", Mode.DAILY: "the daily deal", Mode.PRACTICE: "practice"}


class Next(Enum):
    """What the player wants on getting up."""

    LEAVE = auto()
    NEW_DEAL = auto()
    SAME_DEAL = auto()  # as practice


class Sitting:
    def __init__(self, talk: Talk, seat: Seat) -> None:
        self._talk, self._session, self._seat = talk, talk.session, seat
        self._game, self._voice = seat.game, seat.game.narrator
        self._is_daily = seat.table.mode is Mode.DAILY
        self._told_of_loss = False

    async def play(self) -> Next:
        talk, seat = self._talk, self._seat
        talk.say(self._heading(), self._keys(), *self._summary())
        with talk.listening(self._tell_of_loss):
            while True:
                self._tell_of_loss()
                typed = await talk.command("Move" if seat.in_play else "Next", spaces="space")
                if seat.lost:
                    return Next.LEAVE
                with talk.refusals():
                    obey = self._in_play if seat.in_play else self._after_the_end
                    if not await self._look(typed) and (wish := await obey(typed)):
                        return wish

    async def _look(self, typed: str) -> bool:
        """Whether this was one of the keys that change nothing."""
        talk, seat = self._talk, self._seat
        if typed == "r":
            table = narration.whole_table(self._game, seat.play.position, seat.table.face_down)
            talk.say(self._standing(), *table, self._guidance())
        elif typed in HELP:
            talk.say(*self._game.help, self._keys())
        elif typed in ("v", "s"):
            await self._session.db.flush_briefly()  # so that the table counts the last move
            await standings.tell(talk, self._game, "top-ten")
            if self._is_daily:
                await standings.tell(talk, self._game, "daily-deal", seat.table.day)
        else:
            return False
        return True

    async def _in_play(self, typed: str) -> Next | None:
        talk, seat, position = self._talk, self._seat, self._seat.play.position
        if move := self._voice.read(position, typed):
            await self._make(move)
        elif typed in self._voice.leave:
            return await self._leave()
        elif typed == "u":
            seat.undo()
            talk.say("Undone.", *self._summary())
        elif typed == "i":
            talk.say(f"Hint: {self._voice.advise(position, await seat.hint())}")
        elif typed == "n":
            talk.say(f"This {self._game.unit} is not over. X leaves it or ends it.")
        else:
            talk.say(f"That is not a move. {self._voice.keys} H is help.")
        return None

    async def _after_the_end(self, typed: str) -> Next | None:
        if typed in self._voice.leave:
            return Next.LEAVE
        if typed == "n" and not self._is_daily:
            return Next.NEW_DEAL
        if typed == "g" and await replay.go_over(self._talk, self._seat.table.id):
            return Next.SAME_DEAL
        self._talk.say(self._keys())
        return None

    async def _make(self, move: Move) -> None:
        seat, before = self._seat, self._seat.play.position
        if (step := seat.step) and step.move and step.move != move:
            raise Refusal(f"Not yet. {self._voice.advise(before, step.move)}")
        play = seat.consider(move)
        deed = narration.deed(self._game, before, move, play.position)
        if play.ending:
            await seat.finish(play)
            if seat.ending:
                self._talk.say(deed, *self._result(seat.ending), self._keys())
        else:
            seat.accept(play)
            prospect = narration.prospect(self._game, play.position)
            self._talk.say(words.sentences(deed, prospect), self._guidance())

    async def _leave(self) -> Next | None:
        talk, seat, unit = self._talk, self._seat, self._game.unit
        is_kept = self._session.player and seat.table.dealt_on >= self._session.today
        keeps = f"keeps this {unit} for later today" if is_kept else f"leaves this {unit} for good"
        while True:
            talk.say(f"Enter {keeps}, E ends it with its points, R returns to it.")
            typed = await talk.command("Leave")
            if seat.lost:
                return Next.LEAVE
            if typed == "":
                talk.say(f"Your {unit} is kept." if is_kept else "")
                return Next.LEAVE
            if typed == "e":
                await seat.finish()
                self._tell_of_loss(leaving=True)
                talk.say(*(self._result(seat.ending) if seat.ending else ()))
                return Next.LEAVE
            if typed in ("r", "esc"):
                talk.say(*self._summary())
                return None

    def _tell_of_loss(self, leaving: bool = False) -> None:
        if self._seat.lost and not self._told_of_loss:
            self._told_of_loss = True
            self._talk.say(self._seat.lost, "" if leaving else "Press Enter to leave the table.")

    def _heading(self) -> str:
        table = self._seat.table
        kind = "guided hand" if self._seat.step else _KINDS[table.mode]
        return words.sentences(
            f"{self._game.title}, {kind}.",
            "Carrying on where you left off." if table.resumed else None,
            f"It makes up {words.day(table.day)}." if table.day != table.dealt_on else None,
            self._games_left(),
        )

    def _keys(self) -> str:
        if self._seat.in_play:
            aids = "I gives a hint, U undoes, " if self._seat.is_practice else ""
            return f"{self._voice.keys} R describes the table, {aids}S scores, H help, X leaves."
        if self._is_daily:
            return "S reads the scores, X leaves. The deal opens for review when its day ends."
        return f"N deals the next {self._game.unit}, G goes over this one, S scores, X leaves."

    def _summary(self) -> list[str]:
        return [*narration.summary(self._game, self._seat.play.position), self._guidance()]

    def _guidance(self) -> str:
        """A guided hand's reason, with advice for typed lines in place of its single keys."""
        if not (self._seat.in_play and (step := self._seat.step)):
            return ""
        advice = step.move and self._voice.advise(self._seat.play.position, step.move)
        return f"{step.reason} {advice or step.advice}"

    def _result(self, ending: Ending) -> list[str]:
        seat = self._seat
        result = words.sentences(
            remarks.why_over(seat.play, ending),
            f"Final score {seat.play.position.score:,}.",
            remarks.earned(self._game, seat.free_games_earned),
        )
        return [result, self._standing()]

    def _standing(self) -> str:
        seat = self._seat
        if not (own := seat.progress):
            return ""
        day = (
            "today" if seat.table.day == self._session.today else f"for {words.day(seat.table.day)}"
        )
        rank = own.rank_with(seat.gained)
        return (
            f"You have {words.points(own.day_points + seat.gained)} {day} and"
            f" {own.season_points + seat.gained:,} this month{f', rank {rank:,}' if rank else ''}."
            f" {self._games_left()}"
        )

    def _games_left(self) -> str:
        own = self._seat.progress
        return (
            f"{remarks.games_left(self._game, own.allowance, self._session.today)}." if own else ""
        )
