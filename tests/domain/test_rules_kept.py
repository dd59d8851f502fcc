"""A stored game keeps the rules that it was dealt under, and outlasts their plug-in."""

from dataclasses import dataclass, replace
from datetime import date
from unittest.mock import patch

import pytest

from carddoor.domain.accounts import identities
from carddoor.domain.admin import archive, checkup, housekeeping, linking, resets
from carddoor.domain.play import records
from carddoor.domain.scores import standings
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.catalog import GAMES, INSTALLED
from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.deals import WINNABLE, WINNING_MOVES


@dataclass(frozen=True)
class Doubled:
    """TriPeaks, with a rule mended."""

    inner: TriPeaks

    def __getattr__(self, name):
        return getattr(self.inner, name) * 2 if name == "score" else getattr(self.inner, name)

    def after(self, move):
        return Doubled(self.inner.after(move))


def doubled(deal):
    return Doubled(TriPeaks.start(deal))


MENDED = replace(
    TRIPEAKS,
    version=2,
    start=doubled,
    rules_for=lambda version, _: TriPeaks.start if version == 1 else doubled,
)


def installed():
    """The catalog, put back afterwards in its order."""
    return patch.dict(GAMES)


def doctor(board):
    return [check(board.site, lambda *_: None) for check in (checkup.games, checkup.totals)]


def test_a_mended_rule_changes_no_old_score(board):
    old = board.score("owl", 30)
    board.play("owl", cards=WINNABLE, mode=Mode.DAILY)
    wren = board.call("wren")
    board.save(wren, board.sit(wren, cards=WINNABLE), WINNING_MOVES[:1], release=True)

    with installed() as upgraded:
        upgraded["tripeaks"] = MENDED
        board.finish(wren, board.sit(wren, MENDED), WINNING_MOVES[:2])
        new = board.play("hawk", MENDED, WINNABLE, WINNING_MOVES[:3])
        table = board.read(standings.of_month, "tripeaks")
        assert [(row.user, row.points) for row in table] == [
            ("hawk", 60),
            ("owl", 30),
            ("wren", 20),
        ]
        assert [board.read(records.get, each).replayed().position.score for each in (old, new)] == [
            30,
            60,
        ]
        assert board.sit(wren, MENDED, mode=Mode.DAILY).play.game.version == 1
        assert [each.status for each in doctor(board)] == ["ok", "ok"]

    games, totals = doctor(board)
    assert (games.status, games.details, totals.status) == (
        "warning",
        ("tripeaks, version 2: 1 game",),
        "ok",
    )
    with pytest.raises(Refusal, match="later TriPeaks"):
        board.read(records.get, new).replayed()


def test_the_daily_deal_keeps_the_options_of_its_first_dealing(make_board):
    hard = make_board("[tripeaks]\nface_down = true")
    hard.play("owl", mode=Mode.DAILY)
    easy = make_board()
    wren = easy.call("wren")
    assert easy.sit(wren, mode=Mode.DAILY).play.game.chosen == {"face_down": True}
    assert easy.sit(wren).play.game.chosen == {"face_down": False}


def test_the_games_of_a_plug_in_that_is_gone_stay_and_count_again(board):
    caller = board.write(identities.enter, "bbs", "7", "Hawk")
    board.score("Hawk", 30)
    hawk = board.call("Hawk")
    board.save(hawk, board.sit(hawk, cards=WINNABLE), WINNING_MOVES[:2], release=True)
    board.play("owl", BACKHOUSE)
    board.clock.advance(days=1)

    def stored():
        games = board.read(lambda tx: list(records.search(tx, game="tripeaks")))
        return [replace(game, account_id=None, user="") for game in games]

    before = stored()
    with installed() as solitaires, patch.dict(INSTALLED):
        del solitaires["tripeaks"], INSTALLED["tripeaks"]
        board.write(housekeeping.tidy)
        board.write(resets.reset, list(GAMES), all_time=True, force=False)
        board.write(linking.link, caller, board.player("owl"))
        assert [each.status for each in doctor(board)] == ["warning", "ok"]
        listed = list(archive.games(board.site))
        assert [game.title for game in listed] == ["tripeaks", "tripeaks", "Back-house"]
        with pytest.raises(Refusal, match='"tripeaks" is not installed'):
            listed[0].replayed()
    assert stored() == before
    [row] = board.read(standings.of_day, "tripeaks", date(2026, 3, 10))
    assert (row.user, row.points) == ("owl", 50)
    assert [each.status for each in doctor(board)] == ["ok", "ok"]
