"""Who is on, and listening in on another node's game."""

from carddoor.domain.play.records import Record
from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.domain.presence.watching import WatchedTable
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay, Ending
from carddoor.sdk import words
from carddoor.ui.text import narration, replay
from carddoor.ui.text.talk import BACK, Talk

MOST_LISTED = 20  # callers read out before asking
MOST_MOVES_TOLD = 5  # at once; a watcher further behind is told where things stand instead


async def who_is_on(talk: Talk) -> None:
    session = talk.session
    others = [each for each in await session.db.read(nodes.who) if each.call_id != session.call_id]
    talk.say(f"You are on node {session.node}.", "" if others else "Nobody else is on.")
    heard, typed = 0, "m"
    while others and typed not in BACK:
        if node := next((each for each in others if each.node == words.number(typed)), None):
            return await _watch(talk, node)
        if typed == "m":
            talk.say(*map(_sentence, others[heard : heard + MOST_LISTED]))
            heard += MOST_LISTED
        more = ", or M for more callers" if heard < len(others) else ""
        talk.say(f"Type another node's number to watch it{more}. Enter goes back.")
        typed = await talk.command("Watch node")
    return None


def _sentence(caller: OnNode) -> str:
    private = "" if caller.watchable else " Prefers not to be watched."
    return f"Node {caller.node}: {caller.user}. {caller.doing}{caller.origin.label}.{private}"


async def _watch(talk: Talk, caller: OnNode) -> None:
    if not caller.watchable:
        raise Refusal(f"{caller.user} prefers not to be watched.")
    commentary, keys = _Commentary(talk), "R describes the table. Enter stops watching."
    talk.say(f"Watching {caller.user}. {keys}")
    with (
        talk.session.doing(f"Watching node {caller.node}", watching=caller.call_id),
        talk.listening(commentary.catch_up),
    ):
        while (typed := await talk.command("Watching")) not in BACK:
            talk.say(*(commentary.whole_table() if typed == "r" else [keys]))


class _Commentary:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self._told = WatchedTable()
        self._play: AnyPlay | None = None  # of the record in `_told`

    def whole_table(self) -> list[str]:
        if not (self._told.record and self._play):
            return [self._told.why_not or "There is nothing to see yet."]
        play = self._play
        return narration.whole_table(play.game, play.position, self._told.record.face_down)

    def catch_up(self) -> None:
        glimpse = self._talk.session.glimpse
        if glimpse and glimpse != self._told:
            last, play = self._told.record, self._play
            self._told, self._play = glimpse, None
            with self._talk.refusals():
                if record := glimpse.record:
                    same_game = last and last.id == record.id
                    self._talk.say(*self._news(record, play if same_game else None))
                else:
                    self._talk.say(glimpse.why_not)

    def _news(self, record: Record, known: AnyPlay | None) -> list[str]:
        moves = tuple(record.moves.split())
        fresh = moves[len(known.moves) :] if known else ()
        if known and moves == known.moves + fresh and len(fresh) <= MOST_MOVES_TOLD:
            play, lines = known, []
            for move in fresh:
                before, play = play.position, play.after(move)
                lines.append(narration.deed(play.game, before, move, play.position))
            if lines:
                lines[-1] = words.sentences(lines[-1], narration.prospect(play.game, play.position))
        else:
            play = record.replayed()
            heading = f"{record.user}, {replay.kind(record)}, move {len(moves):,}."
            lines = [heading, *narration.summary(play.game, play.position)]
        self._play = play
        if record.ending:
            outcome = "won" if record.ending is Ending.WON else "finished"
            lines.append(f"{record.user} {outcome} with {words.points(record.score)}.")
        return lines
