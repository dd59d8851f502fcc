"""Runs one game at the table, from sitting down to getting up."""

from collections.abc import Awaitable, Callable

from carddoor.app import remarks
from carddoor.app.flows import help, replays, scores, sharing
from carddoor.app.flows.replays import Retry
from carddoor.app.play.seat import Seat, Unsure
from carddoor.app.port import ASIDE, UI, TableUI
from carddoor.app.requests import Aside, Choice, Leaving, Wish
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay, Move
from carddoor.hooks import CallHook

# An answer is called once a game's result has been stored and shown, whatever its mode.
AFTER_GAME = CallHook[Callable[[UI, Seat], Awaitable[None]]]()


async def sit(ui: UI, seat: Seat) -> Wish | Retry:
    """Returns what the player wants next: to leave, the next deal, or a deal to practise."""
    sharing.tell_of_rival(seat)
    with ui.table(seat) as table:
        sitting = _Sitting(ui, seat, table)
        try:
            while True:
                wish, outcome, was_over = await table.wish(), None, seat.ending
                with ui.refusals():
                    outcome = await sitting.grant(wish)
                if seat.ending and not was_over:
                    sharing.tell_of_rival(seat)
                    for tell in AFTER_GAME:
                        await tell(ui, seat)
                if outcome:
                    return outcome
        except BaseException:  # the call is ending
            if seat.in_play and ui.session.player:
                ui.session.parting = seat.occasion.fate(seat)
            raise


def move_at_once(seat: Seat, move: Move) -> bool:
    """Make a move, unless it must wait for the database. Raises Refusal.

    The full screen calls this straight from a key, which spares the usual move a turn of the loop.
    """
    if not (play := _after(seat, move)) or play.ending:
        return False  # a new card is shown only by its holder, and a result once it is committed
    seat.accept(play)
    return True


def _after(seat: Seat, move: Move) -> AnyPlay | None:
    """Gives the game after this move and any automatic ones, or None if the lease has lapsed."""
    try:
        play, automatic = seat.consider(move), seat.game.automatic_move
    except Unsure:
        return None
    while automatic and not play.ending and (follow_up := automatic(play.position)):
        play = play.after(follow_up)
    return play


class _Sitting:
    def __init__(self, ui: UI, seat: Seat, table: TableUI) -> None:
        self._ui, self._seat, self._table = ui, seat, table
        self._hinted_at: AnyPlay | None = None

    async def grant(self, wish: Wish | Move | Aside | Choice) -> Wish | Retry | None:
        ui, seat = self._ui, self._seat
        match wish:
            case str(move):
                await self._move(move)
            case Aside(typed):
                for take in ASIDE:
                    await take(ui, typed)
            case Choice(act=act):
                await act()
            case Wish.LEAVE:
                return wish if await self._leave() else None
            case Wish.END:
                await self._end()
            case Wish.FINISH:
                await self._finish()
            case Wish.UNDO:
                await seat.undo()
                self._table.show_undo()
            case Wish.REDO:
                before = seat.play
                seat.redo()
                self._table.show_moves(before)
            case Wish.HINT:
                await self._hint()
            case Wish.CUES:
                await ui.session.prefer(cues=(cues := not ui.session.preferences.cues))
                ui.say(f"Cards that can be played are {'now' if cues else 'no longer'} marked.")
            case Wish.HELP:
                await help.for_game(ui, seat.game, remarks.table_commands(seat))
            case Wish.SCORES:
                await ui.session.db.flush_briefly()  # so that the table counts the last move
                day = None if (kind := seat.occasion.scores) == "top-ten" else seat.table.day
                return await scores.browse(ui, seat.game, kind, day, at_a_glance=True)
            case _ if not seat.ending:
                raise Refusal(f"This {seat.game.unit} is not over. X leaves it or ends it.")
            case Wish.NEXT if seat.occasion.no_next:
                raise Refusal(seat.occasion.no_next)
            case Wish.NEXT:
                return wish
            case Wish.REVIEW:
                return await replays.go_over(ui, seat.table.id, review=True)
            case Wish.SHARE:
                await sharing.share(ui, seat.table.id, seat.occasion.to_beat)
            case Wish.PRACTISE:
                return await replays.same_deal(ui, seat.table.id)
        return None

    async def _move(self, move: Move) -> None:
        seat, before = self._seat, self._seat.play
        while not (play := _after(seat, move)):
            await seat.make_sure()
        if play.ending:
            await seat.finish(play)
        else:
            seat.accept(play)
        if seat.play is not before:
            self._table.show_moves(before)
        if seat.ending:
            self._table.show_result()

    async def _finish(self) -> None:
        seat, finish = self._seat, self._seat.game.finish
        await seat.make_sure()
        if not (seat.in_play and finish and (moves := finish(seat.play.position))):
            raise Refusal(f"F finishes a {seat.game.unit} once it is sure to be won.")
        play = seat.consider(moves[0])
        for move in moves[1:]:
            play = play if play.ending else play.after(move)  # it may meet the limit on moves
        await seat.finish(play)
        if seat.ending:
            self._table.show_result()

    async def _hint(self) -> None:
        """Hints from what the player can see, or from every card if they ask a second time."""
        seat = self._seat
        peeking = self._hinted_at is seat.play and seat.game.fair_hint and seat.game.solve
        move = await seat.hint(peeking=bool(peeking))
        self._hinted_at = seat.play
        self._table.show_hint("The solver, which sees every card" if peeking else "Hint", move)

    async def _end(self) -> None:
        await self._seat.finish()
        if self._seat.ending:
            self._table.show_result()

    async def _leave(self) -> bool:
        ui, seat = self._ui, self._seat
        # A guest's game cannot be kept, so the full screen has nothing to ask.
        goes_on = seat.occasion.goes_on
        if not (seat.in_play and (ui.session.player or ui.is_text or goes_on)):
            return True
        answer = await self._table.ask_to_leave()
        if not seat.in_play:  # a clock may have ended it, and there is more to play
            return bool(seat.lost) or answer is Leaving.GO
        if answer is Leaving.GO and ui.session.player:
            ui.say(seat.occasion.fate(seat))
        if answer is Leaving.END:
            await self._end()
            return ui.is_text and not goes_on  # the full screen keeps the result up to be read
        return answer is Leaving.GO
