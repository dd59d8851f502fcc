"""Whatever players, sysops and the clock do, in whatever order, the books balance."""

import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from carddoor.domain.admin import corrections, resets
from carddoor.domain.admin.corrections import Figures
from carddoor.domain.play import allowances, seating
from carddoor.domain.scores import standings, statistics
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store import totals
from carddoor.store.schema import Correction, Mode, Season, StoredGame
from tests.support import deals
from tests.support.board import Board

PER_DAY, FREE_PER_DAY, MAKEUPS = 2, 3, 2
RULES = "".join(
    f"[{key}]\ngames_per_day = {PER_DAY}\nfree_games_per_day = {FREE_PER_DAY}\n"
    f"makeup_days_per_day = {MAKEUPS}\n"
    for key in GAMES
)
WINS = {
    TRIPEAKS.key: (deals.WINNABLE, deals.WINNING_MOVES),
    BACKHOUSE.key: (deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES),
}

players = st.sampled_from(["owl", "owl", "lark"])
games = st.sampled_from([TRIPEAKS, TRIPEAKS, BACKHOUSE])


class Site(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.directory = tempfile.TemporaryDirectory()
        self.board = Board(Path(self.directory.name), f'timezone = "Europe/London"\n{RULES}')
        self.board.clock.set("2026-03-29T12:00")
        self.seats = []  # calls that believe they hold a game, rightly or not
        self.moves = {}  # the last that the store accepted, by game id
        self.plays = {}
        self.summed = [
            self.board.call(each).account_id for each in ("owl", "lark")
        ]  # They stay on.

    def teardown(self):
        self.board.site.close()
        self.directory.cleanup()

    def rows(self, table):
        return self.board.read(lambda tx: tx.rows(select(table)))

    def replayed(self, row):
        key = (row.game, row.cards, row.moves)
        if key not in self.plays:
            self.plays[key] = GAMES[row.game].play(parse_deal(row.cards), row.moves.split())
        return self.plays[key]

    def sit(self, handle, game, mode, choice):
        holder = self.board.call(handle)
        missed = self.board.read(allowances.missed_days, holder.player.id, game.key)
        order = seating.DealRequest(
            game, mode, WINS[game.key][0], Random(choice).choice(missed or [None])
        )
        try:
            table = self.board.take_over(holder, order)
        except Refusal:
            return None
        assert table.play.moves == self.moves.setdefault(table.id, ())
        if table.mode is Mode.SCORED and not table.resumed:
            self.check_the_deal_was_allowed(table.id)
        return holder, table

    def check_the_deal_was_allowed(self, game_id):
        """At dealing, since undoing a reset may later merge two allowances."""
        stored = {row.id: row for row in self.rows(StoredGame)}
        new = stored[game_id]

        def own(rows):
            whose = (new.account_id, new.season_id)
            return [row for row in rows if (row.account_id, row.season_id) == whose]

        today = [row for row in own(stored.values()) if row.dealt_on == new.dealt_on]
        earned = Counter()
        for row in today:
            earned[row.day] += self.replayed(row).position.free_games
        granted = sum(row.games_left for row in own(self.rows(Correction)) if row.day == new.day)
        that_day = [row for row in own(stored.values()) if row.day == new.day]
        if len(that_day) == 1 and new.day != new.dealt_on:
            assert len({row.day for row in today} - {new.dealt_on}) <= MAKEUPS
        free = min(earned[new.day], FREE_PER_DAY)
        assert len(that_day) <= PER_DAY + free + max(0, granted)

    def write(self, seat, more, end):
        holder, table = seat
        moves = WINS[table.play.game.key][1][: len(self.moves[table.id]) + more]
        with suppress(seating.NotHeld):
            if end:
                self.board.finish(holder, table, moves)
            elif not self.board.save(holder, table, moves):
                return
            self.moves[table.id] = moves

    @rule(handle=players, game=games, lengths=st.lists(st.sampled_from([0, 9, 99]), max_size=9))
    def play_several(self, handle, game, lengths):
        for length in lengths:
            if seat := self.sit(handle, game, Mode.SCORED, length):
                self.write(seat, length, end=True)

    @rule(handle=players, game=games, mode=st.sampled_from([Mode.SCORED, *Mode]))
    def sit_down(self, handle, game, mode):
        if seat := self.sit(handle, game, mode, 0):
            self.seats.append(seat)

    @precondition(lambda self: self.seats)
    @rule(which=st.integers(1, 3), more=st.sampled_from([3, 20, 99]), end=st.booleans())
    def move(self, which, more, end):
        seat = self.seats[-which:][0]
        self.write(seat, more, end=False)
        self.write(seat, 1, end)

    @precondition(lambda self: self.seats)
    @rule()
    def hang_up(self):
        self.board.hang_up(self.seats.pop()[0])

    @rule(hours=st.sampled_from([12, 24, 72, 24 * 31, -1, -24]), tidy=st.booleans())
    def time_passes(self, hours, tidy):
        self.board.clock.moment += timedelta(hours=hours)
        if tidy:
            self.board.tidy()

    @rule(game=games, all_time=st.booleans())
    def reset(self, game, all_time):
        self.board.write(resets.reset, [game.key], all_time=all_time, force=True)

    @rule(game=games)
    def undo_reset(self, game):
        with suppress(Refusal):
            undoing = self.board.read(resets.plan_undo, [game.key])
            self.board.write(resets.undo, [game.key], undoing.reset_id)

    @precondition(lambda self: self.moves)
    @rule(back=st.sampled_from([1, 1, 2, 5]), voided=st.booleans())
    def void(self, back, voided):
        game_id = list(self.moves)[-back:][0]
        with suppress(Refusal):
            self.board.write(corrections.set_voided, game_id, voided)

    @rule(handle=players, game=games, figures=st.sampled_from([Figures(70), Figures(games_left=3)]))
    def correct(self, handle, game, figures):
        self.board.write(corrections.correct, self.board.player(handle).id, game.key, figures)

    @invariant()
    def the_standings_are_the_sum_of_the_replayed_games(self):
        seasons = {row.id: row for row in self.rows(Season)}
        by_season, by_day = defaultdict(Counter), defaultdict(Counter)
        for row in self.rows(StoredGame):
            play = self.replayed(row)
            assert (play.moves, play.position.score) == (self.moves[row.id], row.score)
            if row.mode == Mode.SCORED and not row.voided:
                assert seasons[row.season_id].month == row.dealt_on.replace(day=1)
                gain = {"points": row.score, "played": 1, "won": play.ending is Ending.WON}
                by_season[row.season_id, row.account_id].update(gain)
                if not seasons[row.season_id].put_away_by:
                    by_day[row.game, row.day, row.account_id, row.day != row.dealt_on].update(gain)
        for row in self.rows(Correction):
            if row.points:
                by_season[row.season_id, row.account_id].update(points=row.points)
        with self.board.site.reading() as tx:
            assert figures(by_season) == {
                (season, line.account_id): (line.points, line.played, line.won)
                for season in seasons
                for line in standings.of_season(tx, season)
            }
            assert figures(by_day) == {
                (game, day, line.account_id, line.made_up): (line.points, line.played, line.won)
                for game, day in {key[:2] for key in by_day}
                for line in standings.of_day(tx, game, day)
            }

    @invariant()
    def kept_totals_equal_rebuilt_ones(self):
        with self.board.site.reading() as tx:
            for table, columns, sums in totals.DERIVED:
                kept = select(*(getattr(table, name) for name in columns))
                assert set(tx.rows(kept)) == set(tx.rows(sums()))

    @invariant()
    def summaries_change_no_figure(self):
        def look(tx):
            return [statistics.of_player(tx, who, TRIPEAKS.key) for who in self.summed]

        with suppress(Refusal), self.board.site.writing() as tx:
            seen = look(tx)
            totals.forget_summaries(tx)
            assert look(tx) == seen
            raise Refusal("Keep the summaries.")


def figures(sums):
    names = ("points", "played", "won")
    return {key: tuple(max(0, each[name]) for name in names) for key, each in sums.items()}


def run(examples):
    chosen = settings(
        max_examples=examples,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        database=None,
    )
    run_state_machine_as_test(Site, settings=chosen)


@pytest.mark.slow
def test_the_books_balance():
    run(8)


@pytest.mark.soak
def test_the_books_balance_at_length():
    run(100)
