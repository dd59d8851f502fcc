"""A game is stored as its deal and its moves, so those must always lead to the same place."""

import pickle
from contextlib import suppress
from random import Random

from carddoor.games.cards import Deal
from carddoor.games.rules import AnyPlay, Ending, IllegalMove, Move, Position
from carddoor.sdk.conformance.faults import require
from carddoor.sdk.spec import AnySpec

NONSENSE = ("zzz", "999", "-1", "é")


def play_at_random(game: AnySpec, deal: Deal, random: Random, most: int) -> list[AnyPlay]:
    """Plays random moves, checking each, and returns the game as it stood at every step."""
    plays, met = [game.play(deal)], set[Move]()
    facts = [_facts(plays[0].position)]
    while not (play := plays[-1]).ending and len(play.moves) < most:
        legal = play.position.legal_moves()
        require(legal, "there is no legal move, yet the game has no ending")
        require(all(move.split() == [move] for move in legal), f"a move is not one word: {legal}")
        for move in legal:
            play.position.after(move)
        for move in met.difference(legal):
            with suppress(IllegalMove):  # and no other exception
                play.position.after(move)
        for move in NONSENSE:
            with suppress(IllegalMove):
                play.position.after(move)
                require(False, f"the move {move!r} was not refused")
        require(_facts(play.position) == facts[-1], "a move changed the position it was made in")
        automatic = game.automatic_move and game.automatic_move(play.position)
        plays.append(play.after(automatic or random.choice(legal)))
        facts.append(_facts(plays[-1].position))
        met.update(legal)
    again = game.play(deal)
    for move, then in zip(plays[-1].moves, facts[1:], strict=True):
        again = again.after(move)
        require(_facts(again.position) == then, "the same deal and moves led somewhere else")
    sent = pickle.loads(pickle.dumps(again.position))  # as it is to the solver's processes
    require(_facts(sent) == facts[-1], "a position does not survive pickling")
    if game.progress:
        require(all(game.progress(each.position) >= 0 for each in plays), "progress is below zero")
    if game.tie_break:
        require(isinstance(game.tie_break(sent, again.moves), int), "a tie-break is not a number")
    return plays


def _facts(position: Position) -> tuple[object, ...]:
    counts = (position.score, position.free_games)
    require(
        all(type(count) is int and count >= 0 for count in counts),
        f"the score and the free games must be whole numbers from 0, not {counts}",
    )
    ending = position.ending
    require(ending in (None, Ending.WON, Ending.STUCK), f"only the board ends a game as {ending}")
    return *counts, ending, tuple(position.legal_moves())
