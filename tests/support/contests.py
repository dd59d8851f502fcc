"""Contests played straight through the rules, on deals whose outcome is known."""

from carddoor.features.matches import turns
from carddoor.features.matches.contests import entering, house, making
from carddoor.features.matches.contests.contest import Contest
from carddoor.games.rules import Ending
from tests.support import deals, duels
from tests.support.board import moves_worth


def add(board, /, count=2, title="Spring Open", **terms):
    board.deck.stacked.extend([deals.WINNABLE] * count)
    return board.write(making.add, title, "tripeaks", count, **terms).id


def sit(board, holder, contest):
    entry = board.write(entering.enter, contest, holder).id
    return entry, duels.sit(board, holder, entry)


def score(board, handle, contest, *points, address="192.0.2.1"):
    """One call with a deal for each of these, ended on reaching it. Returns the games' ids."""
    holder, games = board.call(handle, address), []
    for each in points:
        entry, table = sit(board, holder, contest)
        play = table.play.game.play(table.play.deal, moves_worth(each))
        board.write(turns.finish, entry, holder, table, play, Ending.RESIGNED)
        games.append(table.id)
    board.hang_up(holder)
    return games


def house_scores(board, contest, points):
    """The house ends every game that it owes on this score."""
    while job := board.read(house.next_game, contest):
        board.write(house.store, job._replace(moves=moves_worth(points)))


def table(board, contest):
    """Each player's points and place, as the sysop is told them."""
    seats = board.read(Contest.get, contest).public()["seats"]
    return {each["user"]: (each["points"], each["place"]) for each in seats if not each["house"]}
