"""Reads out who is on, and follows another caller's game in words."""

from collections.abc import Sequence
from functools import reduce

from carddoor.app import remarks
from carddoor.domain.play.records import Record
from carddoor.domain.play.watching import WatchedTable
from carddoor.domain.presence import roster
from carddoor.domain.presence.roster import OnNode
from carddoor.features.company.acts import CallerAct, Picked
from carddoor.games.rules import AnyPlay, Ending, Play
from carddoor.sdk import words
from carddoor.ui.text import narration
from carddoor.ui.text.dialogue import BACK, Dialogue

MOST_LISTED = 20  # So many callers are read out before the prompt.
MOST_MOVES_TOLD = 5  # A watcher who is further behind is told where things stand instead.


async def pick(dialogue: Dialogue, acts: Sequence[CallerAct]) -> Picked | None:
    session = dialogue.session
    callers = await session.db.read(roster.who)
    others = [each for each in callers if each.call_id != session.call_id]
    numbers = f"Each caller has a number, their node. Yours is {session.node}."
    dialogue.say(numbers if others else "Nobody else is on.")
    heard, typed = 0, "m"
    while others and typed not in BACK:
        act = next((act for act in acts if typed.startswith(act.key.lower())), None)
        number = words.number(typed[bool(act) :].strip())
        if node := next((it for it in (callers if act else others) if it.node == number), None):
            return act, node
        if typed == "m":
            dialogue.say(*map(_sentence, others[heard : heard + MOST_LISTED]))
            heard += MOST_LISTED
        more = ", or M for more callers" if heard < len(others) else ""
        offered = (act for act in acts if act.is_offered(session))
        dialogue.say(*(f"{act.key} and a node's number {act.said}." for act in offered))
        dialogue.say(f"Type another node's number to watch it{more}. Enter goes back.")
        typed = await dialogue.command("Watch node")
    return None


def _sentence(caller: OnNode) -> str:
    private = "" if caller.watchable else " Prefers not to be watched."
    return f"Node {caller.node}: {caller.user}. {caller.doing}{caller.origin.label}.{private}"


async def watch(dialogue: Dialogue, caller: OnNode) -> None:
    commentary, keys = _Commentary(dialogue), "R describes the table. Enter stops watching."
    dialogue.say(f"Watching {caller.user}. {keys}")
    with dialogue.listening(commentary.catch_up):
        commentary.catch_up()
        while (typed := await dialogue.command("Watching")) not in BACK:
            dialogue.say(*(commentary.whole_table() if typed == "r" else [keys]))


class _Commentary:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._told = WatchedTable()
        self._play: AnyPlay | None = None  # It is the play of the record in `_told`.

    def whole_table(self) -> list[str]:
        if not (self._told.record and self._play):
            return [self._told.why_not or "There is nothing to see yet."]
        play = self._play
        return narration.whole_table(play.game, play.position)

    def catch_up(self) -> None:
        glimpse = self._dialogue.session.glimpse
        if glimpse and glimpse != self._told:
            last, play = self._told.record, self._play
            self._told, self._play = glimpse, None
            with self._dialogue.refusals():
                if record := glimpse.record:
                    same_game = last and last.id == record.id
                    self._dialogue.say(*self._news(record, play if same_game else None))
                else:
                    self._dialogue.say(glimpse.why_not)

    def _news(self, record: Record, known: AnyPlay | None) -> list[str]:
        moves = tuple(record.moves.split())
        fresh = moves[len(known.moves) :] if known else ()
        if known and moves == known.moves + fresh and len(fresh) <= MOST_MOVES_TOLD:
            play = reduce(Play.after, fresh, known)
            lines = narration.moves(known.game, known.position, fresh)
        else:
            play = record.replayed()
            heading = f"{record.user}, {remarks.kind(record)}, move {len(moves):,}."
            lines = [heading, *narration.summary(play.game, play.position)]
        self._play = play
        if record.ending:
            outcome = "won" if record.ending is Ending.WON else "finished"
            lines.append(f"{record.user} {outcome} with {words.points(record.score)}.")
        return lines
