"""A board with a long history, and the time that each question put to it takes.

More games make a longer history, not a busier board. On every past day one regular plays a full
allowance of both games and most daily deals, beside other players drawn at random. This month is
the worst case for form, since one player in twenty has come every day. Today is the worst case for
the tables: every player has had a game of TriPeaks and its daily deal.
"""

import statistics as averages
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import count, cycle, islice
from random import Random
from string import ascii_lowercase
from time import process_time
from typing import get_args

from sqlalchemy import func, insert, select

from carddoor.app import front_page
from carddoor.app.front import FOR_ONE
from carddoor.config.values import BulletinKind
from carddoor.domain.admin import housekeeping
from carddoor.domain.clock import DAY, month_before, month_of
from carddoor.domain.play import allowances, records, seating, watching
from carddoor.domain.presence import nodes, processes, roster
from carddoor.domain.scores import (
    form,
    overview,
    progress,
    results,
    standings,
    statistics,
    summaries,
)
from carddoor.features.badges import card, earned, tally
from carddoor.features.company import news
from carddoor.features.daily import daily, habit
from carddoor.features.matches import advancing
from carddoor.features.matches.contests import fixtures, honours, outlook
from carddoor.features.matches.duels import lists, rating_book, ratings
from carddoor.features.matches.duels.duel import Duel
from carddoor.features.moderation import blocking, reports
from carddoor.features.tables import lists as table_lists
from carddoor.features.talk import messages, wall
from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES as INSTALLED
from carddoor.games.catalog import ORIGINALS
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.reports import sheets
from carddoor.store import totals
from carddoor.store.queries import Queries
from carddoor.store.schema import Account, BlockedWord, DailyDeal, Mode, Season, StoredMatch
from cardsysop.console import pages
from tests.bench import past
from tests.bench.past import REGULAR
from tests.support import deals
from tests.support.board import Board, SetClock

GAMES = {key: INSTALLED[key] for key in ORIGINALS}
NOW = datetime(2026, 3, 28, 12, tzinfo=UTC)
TODAY = NOW.date()
VISITORS, GAMES_A_VISIT = 300, 5  # on each past day
NODES = 1000
BLOCKED = 1000  # words
SAMPLES = 5

# `measure` deals real games, and may be run any number of times.
_SETTINGS = "[tripeaks]\ngames_per_day = 65534\n[ssh]\nmax_nodes = 2000\n"
_ORIGIN = nodes.Origin("ssh", "192.0.2.1")
# Straight to the driver: SQLAlchemy would take longer over a million rows than SQLite does.
_STORE_GAME = """INSERT INTO game (account_id, dealt_in, mode, season_id, day, dealt_on, started_at,
    ended_at, game, cards, moves, score, free_games, ending, voided)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)"""


def _open(data_dir):
    return Board(data_dir, _SETTINGS, SetClock(NOW))


def build(data_dir, games, players=10_000):
    """Make a new board holding `games` finished games, each of which replays to its score."""
    random = Random(1)
    history = list(islice(_sittings(players, Random(2)), games))
    pools = {key: [_played(game, random) for _ in range(300)] for key, game in GAMES.items()}
    days = sorted({day for day, *_ in history})
    since = NOW - len(days) * DAY
    dailies = {(key, day): Random(str(day)).choice(pools[key]) for key in GAMES for day in days}
    months = sorted({(month_of(day), key) for day in days for key in GAMES})
    season_ids = {season: number for number, season in enumerate(months, 1)}

    def row(day, account_id, key, mode):
        scored, noon = mode is Mode.SCORED, f"{day} 12:00:00.000000"
        play = random.choice(pools[key]) if scored else dailies[key, day]
        season_id = season_ids[month_of(day), key] if scored else None
        whose = (account_id, account_id)  # Any call will do, and there are more calls than players.
        return (*whose, mode.value, season_id, noon[:10], noon[:10], noon, noon, key, *play)

    with closing(_open(data_dir).site) as site, site.database.writing() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -400000")  # KiB
        connection.execute(insert(Account), [_account(n, since) for n in range(1, players + 1)])
        connection.execute(
            insert(Season), [{"game": key, "month": day, "first_day": day} for day, key in months]
        )
        connection.execute(
            insert(DailyDeal),
            [{"game": key, "day": day, "cards": play[0]} for (key, day), play in dailies.items()],
        )
        # Drawn from today backwards, so that a longer history ends with the same days.
        connection.exec_driver_sql(_STORE_GAME, [row(*sitting) for sitting in history][::-1])
        words = {"".join(Random(n).choices(ascii_lowercase, k=5 + n % 9)) for n in range(BLOCKED)}
        connection.execute(
            insert(BlockedWord),
            [{"word": word, "names_only": False, "added_at": NOW} for word in words],
        )
        past.add(connection, NOW, since, games, players, pools[TRIPEAKS.key])
        totals.rebuild(Queries(site.database, connection))
    with closing((board := _open(data_dir)).site):
        board.tidy()  # as a server has all along


def _sittings(players, random):
    """The day, account, game and mode of every game, from today backwards without end."""
    for account_id in range(1, players + 1):
        yield TODAY, account_id, TRIPEAKS.key, Mode.SCORED
        yield TODAY, account_id, TRIPEAKS.key, Mode.DAILY
    for days_ago in count(1):
        day = TODAY - days_ago * DAY
        for key, allowance in zip(GAMES, (10, 5), strict=True):
            yield from [(day, REGULAR, key, Mode.SCORED)] * allowance
            if days_ago % 20:
                yield day, REGULAR, key, Mode.DAILY
        if month_of(day) == month_of(TODAY):
            for account_id in range(2, 2 + players // 20):
                yield from [(day, account_id, TRIPEAKS.key, Mode.SCORED)] * form.GAMES_A_DAY
            continue
        for account_id in random.sample(range(2, players + 1), min(VISITORS, players // 30)):
            key = random.choice(list(GAMES))
            yield from [(day, account_id, key, Mode.SCORED)] * (GAMES_A_VISIT - 1)
            yield day, account_id, key, Mode.DAILY


def _account(number, at):
    handle = f"player{number}"
    return {"handle": handle, "handle_key": handle, "ranked": number % 100 != 0, "created_at": at}


def _played(game, random):
    play = game.play(shuffled(random))
    while not play.ending:
        legal = play.position.legal_moves()
        play = play.after(random.choice([move for move in legal if move not in "dt"] or ["d"]))
    earned = (play.position.score, play.position.free_games)
    return (" ".join(play.deal), " ".join(play.moves), *earned, play.ending.value)


def measure(data_dir, *, writes):
    """Median milliseconds of CPU for each thing a caller can set off, its transaction included.

    The writes make the regular the day's only leader, which is easier to read: do them last.
    """
    board = _open(data_dir)
    with closing(board.site):
        process = _fill_the_nodes(board)
        try:
            return _writes(board, process) if writes else _reads(board)
        finally:
            board.write(processes.end, process)


def after_a_void(data_dir):
    """Voids the oldest duel. Gives the milliseconds of each look at the ladder while the ratings
    are worked out again, and of each transaction that does so."""
    board, looks, batches, is_more = _open(data_dir), [], [], True
    with closing(board.site):
        oldest = select(func.min(StoredMatch.id)).where(StoredMatch.kind == Duel.kind)
        board.write(advancing.set_voided, board.read(lambda tx: tx.value(oldest)), True)
        while is_more:
            looks.append(_timed(board.read, ratings.top, TRIPEAKS.key, 10, REGULAR)[0])
            took, is_more = _timed(board.write, rating_book.catch_up, TRIPEAKS.key)
            batches.append(took)
    return looks, batches


def _fill_the_nodes(board):
    """Everybody watches a neighbour, and the only free node is near the end."""
    with board.site.writing() as tx:
        process = processes.start(tx, "ssh")
        callers = islice(
            cycle(row.account_id for row in standings.of_month(tx, TRIPEAKS.key)), NODES + 1
        )
        calls = [nodes.begin_call(tx, process, _ORIGIN, each).call_id for each in callers]
        nodes.end_call(tx, calls.pop(-2), "hung up")
        nodes.report(tx, {call: nodes.Presence("Watching", None, call - 1) for call in calls})
    return process


def _timed(work, *args):
    start = process_time()
    result = work(*args)
    return (process_time() - start) * 1000, result


def own_front_page(tx, account_id):
    items = [item for source in FOR_ONE for item in source(tx, account_id)]
    return items, overview.of_games(tx, account_id), overview.is_new(tx, account_id)


def past_contests(tx, account_id):
    found = fixtures.ended(tx, account_id, NOW - 10_000 * DAY)
    return honours.stored_winners(tx, [each.id for each in found])


def _reads(board):
    key, last_month = TRIPEAKS.key, month_before(TODAY)
    last = board.read(standings.of_month, key)[-1].account_id
    while board.write(tally.catch_up, REGULAR):  # as the first look at an old player's badges does
        pass
    board.write(summaries.store, REGULAR, month_of(TODAY))  # as housekeeping does while they are on
    questions = [
        (progress.of_player, last, key),
        (standings.of_month, key, last_month, 10),
        (standings.own_of_month, key, month_of(TODAY), last),
        (standings.of_day, key, TODAY, 10),
        (standings.own_of_day, key, TODAY, last),
        (standings.champions, key),
        (standings.all_time, key),
        (daily.attempt, REGULAR, key),
        (daily.is_secret, key, TODAY - DAY),
        (daily.table, key, TODAY, 10),
        (daily.own_line, key, TODAY, last),
        (daily.turnout, key, TODAY),
        (daily.streak, REGULAR, key),
        (allowances.calendar, REGULAR, key),
        (records.finished_by, REGULAR, key),
        (statistics.of_player, REGULAR, key),
        (form.recent, REGULAR, key, 30),
        (earned.of_player, REGULAR),
        (card.of_player, REGULAR),
        (seating.kept_games, REGULAR, "tripeaks"),
        (Duel.get, board.read(lists.latest, REGULAR)[0].id),
        (lists.on_offer, REGULAR),
        (lists.to_play, REGULAR, 0),
        (lists.to_watch,),
        (lists.latest, REGULAR),
        (lists.head_to_head, REGULAR, REGULAR + 1, key),
        (ratings.of_player, REGULAR, key),
        (ratings.top, key, 10, last),
        (news.last_heard, REGULAR),
        (news.since, REGULAR, NOW - 7 * DAY),
        (news.last_callers,),
        (wall.latest,),
        (blocking.check_text, "a $b " * 40),  # A long line of short words is the dearest.
        (messages.waiting_for, board.player(f"player{REGULAR + 1}")),
        (roster.who,),
        (watching.audiences,),
        (front_page._read,),
        (own_front_page, REGULAR),
        (habit.month, REGULAR, TODAY),
        (habit.result, REGULAR, key, TODAY),
        (fixtures.unended, REGULAR),
        (fixtures.ended, REGULAR, NOW - 7 * DAY),
        (past_contests, REGULAR),
        (outlook.read, board.read(fixtures.cup).id, REGULAR),
        (table_lists.in_play, REGULAR),
        (table_lists.past, REGULAR),
        (table_lists.open_to_all, REGULAR),
        (table_lists.last_level, REGULAR, "hearts"),
        (reports.waiting_answers,),
        (pages.heading,),
    ]
    named = {_name(ask): partial(board.read, ask, *args) for ask, *args in questions}
    for page in pages.TABS:
        named[f"console {page.title}"] = partial(board.read, page.read)
    for kind in get_args(BulletinKind):
        named[f"sheets.gather {kind}"] = partial(
            board.read, sheets.gather, TRIPEAKS, kind, viewer_id=last
        )
    return {
        name: averages.median(_timed(ask)[0] for _ in range(SAMPLES)) for name, ask in named.items()
    }


def _writes(board, process):
    samples = {}

    def write(work, *args):
        took, result = _timed(board.write, work, *args)
        samples.setdefault(_name(work), []).append(took)
        return result

    regular = board.player(f"player{REGULAR}")
    for _ in range(SAMPLES):
        holder = seating.Holder(*write(nodes.begin_call, process, _ORIGIN, REGULAR), regular)
        table = write(
            seating.sit, holder, seating.DealRequest(TRIPEAKS, Mode.SCORED, deals.WINNABLE)
        )
        won = TRIPEAKS.play(deals.WINNABLE, deals.WINNING_MOVES)
        write(results.finish, holder, table, won, Ending.WON)
        write(nodes.end_call, holder.call_id, "hung up")
        write(housekeeping.tidy)
        write(tally.forget, REGULAR)
        write(tally.catch_up, REGULAR)
    return {name: averages.median(times) for name, times in samples.items()}


def _name(function):
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
