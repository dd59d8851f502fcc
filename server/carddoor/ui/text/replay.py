"""Reads out a finished game's review, and steps through its moves in either direction."""

from carddoor.app import remarks
from carddoor.app.requests import Replay
from carddoor.plaintext import plural
from carddoor.sdk import words
from carddoor.ui.text import narration
from carddoor.ui.text.dialogue import LEAVE, Dialogue

KEYS = (
    "Enter steps forward, B back, and a number goes to that move. R describes the table,"
    " P tries this deal as practice, O plays on from here, X leaves."
)


async def go_over(dialogue: Dialogue, replay: Replay) -> int | None:
    record, game, moves, positions, review, _, share = replay
    say, at = dialogue.say, 0
    say(f"{remarks.record_title(record)}. Played by {record.user} in {plural(len(moves), 'move')}.")
    if review:
        with dialogue.refusals():
            verdict = await review()
            where = f"Type {verdict.at} for the table just before it."
            say(words.sentences(verdict.summary, verdict.remark, verdict.remark and where))
    say(KEYS, "C shares it." if share else "", "The deal.", *narration.summary(game, positions[0]))
    while (typed := await dialogue.command("Replay")) not in (*LEAVE, "p"):
        wanted = {"": at + 1, "+": at + 1, "b": at - 1, "-": at - 1}.get(typed, words.number(typed))
        if typed == "r":
            say(*narration.whole_table(game, positions[at]))
        elif typed == "o":
            with dialogue.refusals():
                return replay.playing_on(at)
        elif typed == "c" and share:
            with dialogue.refusals():
                await share()
        elif wanted is None:
            say(KEYS)
        elif not 0 <= wanted <= len(moves):
            say(f"The moves run from 0, the deal, to {len(moves):,}. X leaves.")
        else:
            if wanted == at + 1:
                [deed] = narration.moves(game, positions[at], [moves[at]])
                say(f"Move {wanted}. {deed}")
            else:
                heading = f"After move {wanted}." if wanted else "The deal."
                say(heading, *narration.summary(game, positions[wanted]))
            at = wanted
            say("That was the last move." if at == len(moves) > 0 else "")
    return 0 if typed == "p" else None
