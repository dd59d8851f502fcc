"""A shared table in text mode. Moves are said as they come, with none of the house's pauses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from carddoor.app.requests import Aside, Leaving, Wish
from carddoor.errors import Refusal
from carddoor.features.tables import wording
from carddoor.features.tables.playback import Showing, standing
from carddoor.features.tables.sitting import AWAY, JOINING, Sitting, TableWish
from carddoor.plaintext import SLASHES
from carddoor.sdk import RANK_NAMES, SUIT_NAMES, Card, Move, cards_of, rank, sentences, series, suit
from carddoor.ui.text.dialogue import HELP, LEAVE, Dialogue

KEYS = (
    "Type a card as its rank and suit, such as QS or 10H, and several on one line. R repeats the"
    " table, V reads the score sheet, I is a hint, G goes over a finished hand, C gives the table's"
    " code, H is help, and X leaves."
)

_WISHES = dict.fromkeys(HELP, Wish.HELP) | dict.fromkeys(LEAVE, Wish.LEAVE)
_WISHES |= {"i": Wish.HINT, "n": Wish.NEXT, "g": Wish.REVIEW, "c": Wish.SHARE}
_LEAVING = {"": Leaving.GO, "e": Leaving.END, "r": Leaving.STAY, "esc": Leaving.STAY}


def spoken(cards: Sequence[Card]) -> str:
    """Names cards in their order, with each suit said once for a run of its cards."""
    return "; ".join(
        f"{series(RANK_NAMES[rank(card)] for card in run)} of {SUIT_NAMES[of]}"
        for of, run in groupby(cards, suit)
    )


def lines(beats: Iterable[Showing]) -> Iterator[str]:
    """Gives a line for each move, or more if it led to several counts."""
    for _, of_a_move in groupby(beats, lambda each: (each.hand, each.ply)):
        line = ""
        for each in of_a_move:
            line = sentences(
                line, each.beat.words, standing(each, each.sheet[:-1]) * bool(each.sheet)
            )
            if each.beat.closes:
                yield line
                line = ""
        if line:
            yield line


def _typed(move: Move) -> str:
    return " ".join(cards_of(move)) or move


@contextmanager
def spoken_table(dialogue: Dialogue, sitting: Sitting) -> Iterator["SpokenSharedTable"]:
    table = SpokenSharedTable(dialogue, sitting)
    table.introduce()
    with sitting.heard_by(table.tell):
        yield table


class SpokenSharedTable:
    def __init__(self, dialogue: Dialogue, sitting: Sitting) -> None:
        self._dialogue, self._say, self._sitting = dialogue, dialogue.say, sitting
        self._playback, self._narrator = sitting.playback, sitting.table.spec.narrator
        self._prospect, self._tags = [""], sitting.tags  # as last said

    def introduce(self) -> None:
        table, shown = self._sitting.table, self._playback.now
        self._say(
            f"{table.spec.title}. {'. '.join(wording.facts(self._sitting))}.",
            wording.company(table, shown.party.own),
            KEYS,
        )
        self._say(*lines([shown]))
        self.tell()

    def tell(self) -> None:
        """Says all that has happened, and then how things stand if that has changed."""
        playback, sitting, beats = self._playback, self._sitting, []
        while playback.is_behind:
            beats += [playback.coming[0]] if playback.coming else []
            playback.step()
        self._say(*lines(beats))
        tags, prospect = sitting.tags, self._stands()
        self._say(*map(self._change_at, range(len(tags)), self._tags, tags))
        self._tags = tags
        if beats or prospect != self._prospect:
            self._say(*prospect)
        self._prospect = prospect

    def _change_at(self, seat: int, old: str, new: str) -> str:
        table, name = self._sitting.table, self._sitting.table.names[seat]
        if old == new or not table.is_open:
            return ""
        if seat == self._sitting.seat:
            is_pressed = not old and new.endswith("s")
            return f"You have {new.removesuffix('s')} seconds left." * is_pressed
        if new == JOINING:
            return f"{table.seats[seat].user or 'A guest'} takes over from {name} at the next deal."
        if new == AWAY:
            return f"The house plays for {name}."
        return f"{name} is at the table." * (old in (AWAY, JOINING))

    def _stands(self) -> list[str]:
        sitting, shown = self._sitting, self._playback.now
        if predicament := wording.predicament(sitting):
            return [sentences(predicament, "Press Enter to play again." * sitting.is_away)]
        if sitting.is_over:
            return ["N starts another game, G goes over a hand, and X leaves."]
        if not sitting.moves or shown.party.own is None:
            return [wording.awaited(sitting)]
        hand = shown.position.hands[shown.party.own]
        playable = [card for card in hand if any(card in cards_of(move) for move in sitting.moves)]
        words = [move for move in sitting.moves if not cards_of(move)]
        step = sitting.step
        return [
            f"You hold: {spoken(hand)}.",
            self._narrator.request(shown.position, shown.party),
            f"You can play: {spoken(playable)}." * (0 < len(playable) < len(hand)),
            f"You can type {series(words, 'or')}." if words else "",
            sentences(step.reason, step.move and f"Type {_typed(step.move)}.") if step else "",
        ]

    async def wish(self) -> TableWish:
        sitting = self._sitting
        while True:
            await sitting.house_has_moved()  # A line typed ahead is then read at the player's turn.
            typed = await self._dialogue.command("Next" if sitting.is_over else "Move")
            if typed.startswith(SLASHES):
                return Aside(self._dialogue.as_typed.strip()[1:])
            if typed in _WISHES:
                return _WISHES[typed]
            if sitting.is_away:
                return None
            with self._dialogue.refusals():
                if typed in ("r", ""):
                    self._repeat()
                elif typed in ("s", "v"):
                    self._read_sheet()
                else:
                    return sitting.answer(self._read(typed))

    def _read(self, typed: str) -> Move:
        move = re.sub("[ ,]", "", typed).upper().replace("10", "T")
        if typed in self._sitting.moves:
            move = typed
        elif not cards_of(move):
            raise Refusal("That is not a card. Type its rank and suit, such as QS. H is help.")
        self._sitting.check(move)
        return move

    def _repeat(self) -> None:
        shown, sitting = self._playback.now, self._sitting
        own, detail = shown.party.own, self._narrator.detail(shown.position, shown.party)
        self._say(wording.company(sitting.table, own), standing(shown, sitting.sheet), *detail)
        if own is not None and not sitting.moves and shown.position.hands[own]:
            self._say(f"You hold: {spoken(shown.position.hands[own])}.")
        self._say(*self._stands())

    def _read_sheet(self) -> None:
        shown, party = self._playback.now, self._playback.now.party
        for number, points in enumerate(self._sitting.sheet, 1):
            each = (f"{party.name(seat)} {points[seat]}" for seat in party.clockwise)
            self._say(f"Hand {number}: {', '.join(each)}.")
        self._say(standing(shown, self._sitting.sheet))

    async def ask_to_leave(self) -> Leaving:
        answer, (keeps, ends) = None, wording.leaving(self._sitting)
        while not answer:
            self._say(f"Enter {keeps}, E {ends}, R returns to it.")
            answer = _LEAVING.get(await self._dialogue.command("Leave"))
        if answer is Leaving.STAY:
            self._say(*self._stands())
        return answer

    def show_hint(self, move: Move) -> None:
        self._say(f"Hint: type {_typed(move)}.")
