"""Going over a finished game: its review, and its moves forwards and back."""

from itertools import accumulate

from carddoor.domain.play import records
from carddoor.domain.play.records import Record
from carddoor.games import review
from carddoor.games.cards import name
from carddoor.games.catalog import GAMES, TRIPEAKS
from carddoor.games.rules import AnyPlay, Ending
from carddoor.games.tripeaks import DRAW
from carddoor.plaintext import plural
from carddoor.sdk import words
from carddoor.store.schema import Mode
from carddoor.ui.text import narration
from carddoor.ui.text.talk import LEAVE, Talk

KEYS = (
    "Enter steps forward, B back, and a number goes to that move. R describes the table,"
    " P tries this deal as practice, X leaves."
)

_KINDS = {Mode.SCORED: "", Mode.DAILY: " daily deal", Mode.PRACTICE: " practice"}


def kind(record: Record) -> str:
    return GAMES[record.game].title + _KINDS[record.mode]


def title(record: Record) -> str:
    won = ", won" if record.ending is Ending.WON else ""
    voided = ", voided by the sysop" if record.voided else ""
    return f"{kind(record)}, {words.day(record.day)}, {words.points(record.score)}{won}{voided}"


async def go_over(talk: Talk, game_id: int) -> bool:
    """Whether the caller wants to try the deal as practice. Raises Refusal."""
    record = await talk.session.db.read(records.for_replay, game_id)
    play = record.replayed()
    with talk.session.doing(f"Replaying {play.game.title}"):
        talk.say(f"{title(record)}. Played by {record.user} in {plural(len(play.moves), 'move')}.")
        if play.game is TRIPEAKS:
            with talk.refusals():
                talk.say(await _review(talk, play))
        return await _step_through(talk, play, record.face_down)


async def _review(talk: Talk, play: AnyPlay) -> str:
    found = await talk.session.services.solvers.run(review.review, play.deal, play.moves)
    if not found.winnable:
        return f"This deal could not be won. The best it allowed was {found.best_score:,}."
    if play.ending is Ending.WON:
        return f"{found.best_score:,} is the best that any deal allows."
    allowed = f"This deal could be won, for {found.best_score:,}."
    if not found.slip:
        return f"{allowed} The win was still there when the game ended."
    made, better = (
        "drawing" if move == DRAW else f"playing the {name(play.deal[int(move)])}"
        for move in (play.moves[found.slip.index], found.slip.better)
    )
    return (
        f"{allowed} The win was lost at move {found.slip.index + 1}, by {made} instead of"
        f" {better}. Type {found.slip.index} for the table just before it."
    )


async def _step_through(talk: Talk, play: AnyPlay, face_down: bool) -> bool:
    game, moves, at = play.game, play.moves, 0
    positions = list(
        accumulate(
            moves, lambda position, move: position.after(move), initial=game.start(play.deal)
        )
    )
    talk.say(KEYS, "The deal.", *narration.summary(game, positions[0]))
    while (typed := await talk.command("Replay")) not in (*LEAVE, "p"):
        wanted = {"": at + 1, "+": at + 1, "b": at - 1, "-": at - 1}.get(typed, words.number(typed))
        if typed == "r":
            talk.say(*narration.whole_table(game, positions[at], face_down))
        elif wanted is None:
            talk.say(KEYS)
        elif not 0 <= wanted <= len(moves):
            talk.say(f"The moves run from 0, the deal, to {len(moves):,}. X leaves.")
        else:
            if wanted == at + 1:
                deed = narration.deed(game, positions[at], moves[at], positions[wanted])
                prospect = narration.prospect(game, positions[wanted])
                talk.say(words.sentences(f"Move {wanted}.", deed, prospect))
            else:
                heading = f"After move {wanted}." if wanted else "The deal."
                talk.say(heading, *narration.summary(game, positions[wanted]))
            at = wanted
            talk.say("That was the last move." if at == len(moves) > 0 else "")
    return typed == "p"
