"""The house's games in a contest. Any process may play them, and all play them alike."""

import math
import random
from contextlib import suppress
from time import thread_time
from typing import NamedTuple, cast

from carddoor.domain.play import seating
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing
from carddoor.features.matches.advancing import SET_SEAT
from carddoor.features.matches.contests import contest, entering, fixtures
from carddoor.features.matches.contests.contest import SEATS, SET_CONTEST
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.features.matches.events import MatchChanged
from carddoor.games.cards import Deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.sdk import Options
from carddoor.sdk.spec import Level
from carddoor.store.schema import Mode, StoredContest, StoredSeat

_OWING = fixtures.ALL.where(StoredContest.house_owes > 0)
_HOUSE = SEATS.where(StoredSeat.number < 3, StoredSeat.house.is_not(None))  # It is seated first.


class HouseGame(NamedTuple):
    """It holds only what can be sent to a solver's process."""

    contest_id: int
    seat: int
    deal: int
    level: str
    rules: tuple[str, int, Options]
    cards: Deal
    moves: tuple[Move, ...] = ()
    is_over: bool = False

    def replayed(self) -> AnyPlay:
        key, version, options = self.rules
        return GAMES[key].under(version, options).play(self.cards, self.moves)


def owing(tx: Transaction) -> list[Fixture]:
    """Lists the contests in which the house has games to play, the soonest to close first."""
    return sorted(fixtures.read(tx, _OWING), key=lambda each: each.closes_at)


def next_game(tx: Transaction, contest_id: int) -> HouseGame | None:
    """Gives a game of the earliest deal, chosen by chance so that processes seldom share one."""
    cards, seats = entering.cards_of(tx, contest_id), tx.rows(_HOUSE, contest=contest_id)
    if not (cards and fixtures.get(tx, contest_id).house_owes):
        return None
    seat = min(seats, key=lambda each: (len(each.results.split()), random.random()))
    deal, game = len(seat.results.split()), entering.rules_for(tx, contest_id)
    rules = game.key, game.version, dict(game.chosen)
    return HouseGame(contest_id, seat.number, deal, seat.house, rules, cards[deal])


def play_on(job: HouseGame, seconds: float = math.inf) -> HouseGame:
    """Makes moves until the game is over or the time is spent. This runs in another process."""
    play, until = job.replayed(), thread_time() + seconds
    game = play.game
    think = game.house.get(cast(Level, job.level))
    while think and not play.ending:
        chance = random.Random(f"{job.contest_id} {job.seat} {job.deal} {len(play.moves)}")
        move = game.automatic_move and game.automatic_move(play.position)
        if not (move := move or think(play.position, game.chosen, chance)):
            break
        play = play.after(move)
        if thread_time() > until:
            return job._replace(moves=play.moves)
    return job._replace(moves=play.moves, is_over=True)


@concurrent
def store(tx: Transaction, job: HouseGame) -> None:
    """Stores a whole game, unless another process has. The result waits for the last."""
    advancing.lock(tx, job.contest_id)
    seat = tx.row(_HOUSE.where(StoredSeat.number == job.seat), contest=job.contest_id)
    owed = seat and fixtures.get(tx, job.contest_id).house_owes
    if not owed or len(seat.results.split()) != job.deal:
        return
    play = job.replayed()
    place = {"match_id": job.contest_id, "match_seat": job.seat, "match_deal": job.deal}
    end = {"ending": (play.ending or Ending.RESIGNED).value, "ended_at": tx.now}
    voided = fixtures.get(tx, job.contest_id).voided
    seating.insert_game(
        tx, play, Mode.CONTEST, day=tx.today, expires=False, voided=voided, **place, **end
    )
    results = f"{seat.results} {play.position.score}:{play.tie_break}".strip()
    tx.run(SET_SEAT, match=job.contest_id, seat=job.seat, results=results)
    tx.run(SET_CONTEST, contest=job.contest_id, house_owes=owed - 1)
    tx.publish(MatchChanged(job.contest_id))
    if owed == 1:
        contest.recount(tx, job.contest_id)
        contest.announce(tx, job.contest_id)


def finish_closed(site: Site) -> None:
    """Plays the games that closed contests wait for, since there may be no server to do it."""
    with site.reading() as tx:
        closed = [each for each in owing(tx) if each.is_over(tx.now)]
    for fixture in closed:
        with suppress(Refusal):  # Its game is not installed just now.
            site.write(contest.settle, fixture)
            while job := site.write(next_game, fixture.id):
                site.write(store, play_on(job))
