import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, select
from sqlmodel import SQLModel

from carddoor.domain.accounts import accounts, bans, identities, keys, passwords
from carddoor.domain.admin import resets, score_check
from carddoor.domain.play import records
from carddoor.domain.scores import progress, standings
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store import totals
from carddoor.store.migrations import MIGRATIONS
from carddoor.store.schema import DailyDeal, StoredGame
from tests.support import deals


def test_the_migrations_make_what_the_models_describe(board):
    with board.site.database.reading() as connection:
        # On PostgreSQL the types are widened on purpose.
        context = MigrationContext.configure(connection, opts={"compare_type": not board.url})
        assert compare_metadata(context, SQLModel.metadata) == []


@pytest.mark.sqlite
def test_they_agree_too_in_what_alembic_does_not_compare(board, tmp_path):
    def details(path):
        with closing(sqlite3.connect(path)) as connection:
            query = "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'"
            return {
                name: ("AUTOINCREMENT" in sql, "WITHOUT ROWID" in sql, sql.partition("WHERE")[2])
                for name, sql in connection.execute(query)
                if sql
            }

    engine = create_engine(f"sqlite:///{tmp_path}/models.db")
    SQLModel.metadata.create_all(engine)
    engine.dispose()
    assert details(board.places.database) == details(tmp_path / "models.db")


def test_the_scripts_form_one_line_in_the_order_of_their_names():
    scripts = ScriptDirectory(MIGRATIONS.scripts).walk_revisions()
    assert [script.revision for script in scripts][::-1] == MIGRATIONS.revisions


def table(board, month):
    rows = board.read(standings.of_month, "tripeaks", month)
    return [(row.user, row.points, row.played, row.won) for row in rows]


@pytest.mark.sqlite
def test_the_first_releases_scores_are_kept(first_release, make_board):
    board = make_board()
    for _ in ("as stored", "rebuilt"):
        assert table(board, date(2026, 2, 1)) == [("nightowl", 2000, 1, 1), ("Zoë", 30, 1, 0)]
        assert table(board, date(2026, 3, 1)) == [("nightowl", 60, 2, 0), ("Zoë", 15, 0, 0)]
        assert board.read(standings.of_day, "tripeaks", date(2026, 3, 8))[0].made_up
        board.write(totals.rebuild)
    with board.site.reading() as tx:
        games = list(records.search(tx))
    assert [game.score for game in games] == [2000, 30, 50, 20, 40, 60, 13600, 70, 10, 200]
    assert all(game.replayed().position.score == game.score for game in games)
    assert games[0].started_at == datetime(2026, 2, 27, 12, tzinfo=UTC)


@pytest.mark.sqlite
def test_the_first_releases_players_can_still_come_in(first_release, make_board):
    board = make_board("[tripeaks]\ngames_per_day = 1")
    owl_id, password_hash = board.read(accounts.password_hash, "NIGHTOWL")
    assert passwords.matches(password_hash, "correct horse")
    [key] = board.read(keys.of_account, owl_id)
    assert board.read(keys.owner, keys.parse(key.text)[0].fingerprint) == owl_id
    assert board.player("nightowl").preferences.four_colour
    zoe = board.write(identities.enter, "bbs", "7", "Renamed")
    assert zoe == board.read(accounts.find, "ZOË")
    assert board.read(progress.of_player, zoe.id, "tripeaks").allowance.left == 2
    assert [str(ban.network) for ban in board.read(bans.in_force)] == ["198.51.100.0/24"]


@pytest.mark.sqlite
def test_the_first_releases_open_game_is_resumed(first_release, make_board):
    board = make_board()
    board.clock.advance(minutes=5)
    table = board.sit(board.call("nightowl"), BACKHOUSE)
    assert table.play == BACKHOUSE.play(deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES[:5])


@pytest.mark.sqlite
def test_the_first_release_comes_up_to_todays_schema(first_release, make_board):
    with make_board().site.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


@pytest.mark.sqlite
def test_the_first_releases_games_and_daily_deals_name_their_rules(first_release, make_board):
    with closing(sqlite3.connect(first_release, isolation_level=None)) as connection:
        connection.execute(
            "UPDATE game SET face_down = (id = 1 OR mode = 'daily' AND game = 'tripeaks')"
        )
        face_down = dict(connection.execute("SELECT id, face_down FROM game"))
    with make_board().site.reading() as tx:
        games, [daily] = tx.rows(select(StoredGame)), tx.rows(select(DailyDeal))
    assert {*face_down.values()} == {True, False}
    for game in games:
        options = {"face_down": face_down[game.id]} if game.game == "tripeaks" else {}
        assert (game.version, game.options) == (1, options)
    assert (daily.version, daily.options) == (1, {"face_down": True})


@pytest.mark.sqlite
def test_the_first_releases_all_time_reset_is_undone_whole(first_release, make_board):
    with closing(sqlite3.connect(first_release)) as connection:
        connection.executescript(
            "UPDATE reset SET all_time = 1; DELETE FROM day_total WHERE day < '2026-03-05';"
            "UPDATE season SET put_away_by = 1 WHERE game = 'tripeaks' AND started_by IS NULL"
        )
    board = make_board()

    def points():
        return [row.points for row in board.read(standings.of_day, "tripeaks", date(2026, 2, 27))]

    assert points() == []
    board.write(resets.undo, ["tripeaks"], 1)
    assert points() == [2000, 30]
    assert score_check.wrong_totals(board.site, lambda *_: None) == []
