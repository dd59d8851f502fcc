"""The rest of a long history, in step with its games: matches, talk, calls and member boards."""

from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from carddoor.features.matches.contests.fixtures import BY_THE_BOARD, USUAL_DEALS, WEEK
from carddoor.features.matches.duels.duel import DEALS
from carddoor.features.tables import moving, rules
from carddoor.features.talk import wall
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import (
    Call,
    DoorIdentity,
    LogEntry,
    MemberBoard,
    Message,
    Mode,
    StoredContest,
    StoredGame,
    StoredHand,
    StoredMatch,
    StoredReport,
    StoredSeat,
    WallLine,
)
from tests.support.board import Board

GAMES_A_CALL, GAMES_A_DUEL, GAMES_A_TABLE, GAMES_A_CONTEST = 5, 100, 200, 1000
LIVE_DUELS, BOARDS, OPEN_REPORTS = 500, 20, 20
REGULAR = 1  # an account id


def add(connection, now, since, games, players, plays):
    """Fills the time between `since` and `now`. `plays` are finished games of TriPeaks."""
    random = Random(3)

    def past(count, regulars_share=50):
        """Gives a player and a time for each, oldest first. One in so many is the regular's."""
        for ago in range(count, 0, -1):
            who = random.randrange(2, players + 1) if ago % regulars_share else REGULAR
            yield who, now - (now - since) * ago / count

    table = _sample_table()
    pairs = range(1, players, 2)
    # However short the history, everybody is on the ladder.
    duellists = [*((who, since) for who in pairs), *past(games // GAMES_A_DUEL, 10)]
    matches = [
        *(_duel(who, who % players + 1, at, plays, random) for who, at in duellists),
        *(_table(who, at, table) for who, at in past(games // GAMES_A_TABLE, 10)),
        *(
            _contest(at, players // 100, players, plays, random)
            for _, at in past(games // GAMES_A_CONTEST)
        ),
        *_cups(now, players, plays, random),
        *(_duel(who, who + 1, now, plays) for who in pairs[:LIVE_DUELS]),
    ]
    _store(connection, matches)
    tables = {
        Call: [
            {"account_id": who, "node": 1, "via": "ssh", "started_at": at, "ended_at": at}
            for who, at in past(games // GAMES_A_CALL)
        ],
        LogEntry: [
            {"at": at, "kind": "news", "actor": f"player{who}", "text": "won a round of TriPeaks"}
            for who, at in past(games // GAMES_A_CALL)
        ],
        WallLine: [
            {"account_id": who, "at": at, "text": "Hi " * 20} for who, at in past(wall.KEPT)
        ],
        Message: [
            {"account_id": who, "to_id": who % players + 1, "at": now, "text": "Hi"}
            for who, _ in past(players)
        ],
        StoredReport: [
            {"account_id": who, "about_id": who % players + 1, "at": at, "text": "Rude"}
            | {"quoted": [], "closed_at": None if number < OPEN_REPORTS else now}
            for number, (who, at) in enumerate(past(OPEN_REPORTS + games // GAMES_A_TABLE))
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


def _store(connection, matches):
    """Each of `matches` is a match's row, and its rows of other tables. Ids follow the time."""
    alike = defaultdict(list)  # One statement needs the same columns in every row.
    for match_id, (match, rest) in enumerate(sorted(matches, key=lambda it: it[0]["made_at"]), 1):
        alike[StoredMatch, *match, "id"].append({**match, "id": match_id})
        for table, rows in rest.items():
            for row in rows:
                alike[table, *row].append({**row, "match_id": match_id})
    for table, *columns in sorted(alike, key=lambda key: key[0] is not StoredMatch):
        connection.execute(insert(table), alike[table, *columns])


def _match(kind, at, due_at, **columns):
    """It is a match of TriPeaks, which is finished unless it is due."""
    end = {"outcome": None if due_at else "finished", "closed_at": None if due_at else at}
    terms = {"game": TRIPEAKS.key, "version": 1, "options": {}, "deals": [], "call_id": 0}
    return {"kind": kind, "made_at": at, "started_at": at, "due_at": due_at} | terms | end | columns


def _duel(first, second, at, plays, random=None):
    """With `random` to say who took each deal it is finished. Without, it is in any one deal."""
    cards, moves, score, free_games, ending = plays[first % len(plays)]
    takers = random and random.choices((0, 1), k=DEALS)
    seats, games = [], []
    for side, who in enumerate((first, second)):
        seats.append({"number": side, "account_id": who})
        if takers:
            marks = [int(taker == side) for taker in takers]
            seats[-1].update(marks=marks, points=sum(marks), place=1 if sum(marks) > 1 else 2)
        last = DEALS - 1 if takers else first % DEALS
        games += (
            {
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
                "match_seat": side,
                "match_deal": deal,
                "options": {},
                "free_games": free_games,
                "ended_at": at if takers or deal < last else None,
            }
            for deal in range(last + 1)
        )
    due_at = None if takers else at + timedelta(minutes=5)
    match = _match("duel", at, due_at, minutes=5, rated=True, deals=[cards] * DEALS)
    return match, {StoredSeat: seats, StoredGame: games}


def play_cribbage(tx, holder):
    """Plays a whole game against the house."""
    table = rules.with_the_house(tx, holder, "cribbage")
    while table.is_open:
        hand, move = table.hands[-1], moving.quick_move(table, 0)
        answer = rules.Answer(hand.number, len(hand.moves), move)
        table = rules.play(tx, table.id, holder.call_id, answer)
    return table


def _sample_table():
    """Gives the rows of a finished table."""
    with TemporaryDirectory() as directory:
        board = Board(Path(directory, "board"))
        with closing(board.site):
            board.write(play_cribbage, board.call("ann"))
            with board.site.reading() as tx:
                kinds = (StoredMatch, StoredSeat, StoredHand)
                return [[row._asdict() for row in tx.rows(select(kind))] for kind in kinds]


def _table(who, at, sample):
    [match], (own, *others), hands = sample
    when = dict.fromkeys(("made_at", "started_at", "closed_at"), at)
    seats = [own | {"account_id": who, "held_by": None}, *others]
    return match | when | {"code": f"{at:%y%j%H%M%S}"}, {StoredSeat: seats, StoredHand: hands}


def _cups(now, players, plays, random):
    """A fifth of the players are in this week's cup, and in the last."""
    monday = now.replace(hour=0) - timedelta(days=now.weekday())
    for opens_at in (monday - WEEK, monday):
        terms = {"week": opens_at.date(), "closes_at": opens_at + WEEK}
        yield _contest(opens_at, players // 5, players, plays, random, opens_at == monday, **terms)


def _contest(at, entrants, players, plays, random, is_open=False, **terms):
    """The regular is in every one."""
    seats = [
        {"number": number, "account_id": who}
        | {"results": " ".join(f"{play[2]}:0" for play in random.sample(plays, USUAL_DEALS))}
        | ({} if is_open else {"points": entrants - number, "place": number + 1})
        for number, who in enumerate((*random.sample(range(2, players + 1), entrants), REGULAR))
    ]
    contest = {"opens_at": at, "closes_at": at + timedelta(minutes=1), "is_public": True} | terms
    ended_at = None if is_open else contest["closes_at"]
    cards = [play[0] for play in plays[:USUAL_DEALS]]
    contest.update(deals=USUAL_DEALS, cards=cards, ended_at=ended_at, house_owes=0)
    named = {"title": "The Open", "code": f"C{at:%y%j%H%M%S}{entrants}", "call_id": BY_THE_BOARD}
    match = _match("contest", at, (is_open and contest["closes_at"]) or None, **named)
    return match | {"closed_at": ended_at}, {StoredSeat: seats, StoredContest: [contest]}


def _board(name, now):
    names = dict.fromkeys(("name", "tag", "name_key", "tag_key"), name)
    return {**names, "networks": [], "nodes": 10, "alias_first": False, "added_at": now}
