from datetime import UTC, datetime

from carddoor.store.unread import MOST_AWAITED, PATIENCE, Unread

NOW = datetime(2026, 3, 10, tzinfo=UTC)


def test_a_skipped_id_is_awaited_until_it_comes_or_cannot_come():
    unread = Unread(3).without([4, 7], NOW)
    assert (unread.highest, set(unread.awaited)) == (7, {5, 6})
    unread = unread.without([6, 9], NOW + PATIENCE / 2)
    assert (unread.highest, set(unread.awaited)) == (9, {5, 8})
    assert set(unread.without([], NOW + PATIENCE).awaited) == {8}
    assert len(unread.without([10**12], NOW).awaited) <= MOST_AWAITED
