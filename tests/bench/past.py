"""The rest of a long history: duels, talk, calls and member boards, in step with its games."""

from datetime import timedelta
from random import Random

from sqlalchemy import insert

from carddoor.features.matches.duels.duel import DEALS
from carddoor.features.talk import wall
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import (
    Call,
    DoorIdentity,
    MemberBoard,
    Message,
    Mode,
    StoredGame,
    StoredMatch,
    StoredSeat,
    WallLine,
)

GAMES_A_DUEL, GAMES_A_CALL = 100, 5
LIVE_DUELS, BOARDS = 500, 20
REGULAR = 1  # an account id


def add(connection, now, games, players, plays):
    """`plays` are finished games of TriPeaks, as stored."""
    random = Random(3)

    def past(count):
        """Oldest first, a player and a time for each. One in fifty is the regular's."""
        for ago in range(count, 0, -1):
            who = random.randrange(2, players + 1) if ago % 50 else REGULAR
            yield who, now - ago * timedelta(minutes=10 if count < games // 50 else 5)

    duels = [_duel(who, who % players + 1, at, plays) for who, at in past(games // GAMES_A_DUEL)]
    for duel in duels:
        takers = random.choices((0, 1), k=DEALS)
        duel.update(outcome="finished", takers=takers, closed_at=duel["made_at"], due_at=None)
    pairs = range(1, min(players, 2 * LIVE_DUELS), 2)
    duels += [_duel(who, who + 1, now, plays) for who in pairs]
    tables = {
        StoredMatch: duels,
        StoredSeat: [seat for each in enumerate(duels, 1) for seat in _seats_of(*each)],
        StoredGame: [game for each in enumerate(duels, 1) for game in _games_of(*each, plays)],
        Call: [
            {"account_id": who, "node": 1, "via": "ssh", "started_at": at, "ended_at": at}
            for who, at in past(games // GAMES_A_CALL)
        ],
        WallLine: [
            {"account_id": who, "at": at, "text": "Hi " * 20} for who, at in past(wall.KEPT)
        ],
        Message: [
            {"account_id": who, "to_id": who % players + 1, "at": at, "text": "Hi"}
            for who, at in past(players)
        ],
        MemberBoard: [_board(f"bbs{number}", now) for number in range(BOARDS)],
        DoorIdentity: [
            {"board": "bbs", "external_id": str(who), "account_id": who, "member_id": home + 1}
            for who in range(1, players + 1)
            if (home := who % (2 * BOARDS)) < BOARDS
        ],
    }
    for table, rows in tables.items():
        connection.execute(insert(table), rows)


def _duel(first, second, at, plays):
    return {
        "game": TRIPEAKS.key,
        "version": 1,
        "options": {},
        "minutes": 5,
        "rated": True,
        "kind": "duel",
        "players": (first, second),
        "due_at": at + timedelta(minutes=5),
        "made_at": at,
        "started_at": at,
        "deals": [plays[first % len(plays)][0]] * DEALS,
        "call_id": 0,
        **dict.fromkeys(("outcome", "takers", "closed_at")),
    }


def _seats_of(duel_id, duel):
    for number, who in enumerate(duel["players"]):
        result = dict.fromkeys(("marks", "points", "place"))
        if duel["takers"]:
            marks = [int(taker == number) for taker in duel["takers"]]
            result = {"marks": marks, "points": sum(marks), "place": 1 if sum(marks) > 1 else 2}
        yield {"match_id": duel_id, "number": number, "account_id": who, **result}


def _games_of(duel_id, duel, plays):
    """A third of the live ones are in each deal."""
    at, first = duel["made_at"], duel["players"][0]
    cards, moves, score, free_games, ending = plays[first % len(plays)]
    last = DEALS - 1 if duel["outcome"] else duel_id % DEALS
    for side, who in enumerate(duel["players"]):
        for deal in range(last + 1):
            yield {
                "account_id": who,
                "game": TRIPEAKS.key,
                "mode": Mode.DUEL.value,
                "cards": cards,
                "moves": moves,
                "score": score,
                "ending": ending,
                "day": at.date(),
                "dealt_on": at.date(),
                "started_at": at,
                "expires": False,
                "match_id": duel_id,
                "match_seat": side,
                "match_deal": deal,
                "options": {},
                "free_games": free_games,
                "ended_at": duel["closed_at"] if deal == last else at,
            }


def _board(name, now):
    names = dict.fromkeys(("name", "tag", "name_key", "tag_key"), name)
    return {**names, "networks": [], "nodes": 10, "alias_first": False, "added_at": now}
