"""What a player has seen cannot be unseen: a node shows cards only while it holds the game."""

import pytest

from carddoor.domain.notices import NoticePosted
from tests.support.players import draw, seated
from tests.support.terminals import ENTER, Client, eventually


async def slow_and_quick(start, lease):
    """The first hears nothing unless it asks, and its clock stands still until it is moved."""
    slow, quick = await start(poll=3600), await start(lease=lease)
    quick.hold_back_the_bus()
    return slow, quick


@pytest.mark.parametrize(
    ("command", "dealt"), [("tripeaks", "2026-03-10T12:00"), ("text tripeaks", "2026-03-09T23:59")]
)
async def test_a_stalled_holder_shows_no_card_of_a_game_that_was_taken(start, command, dealt):
    slow, quick = await slow_and_quick(start, lease=0.05)
    slow.board.clock.set(dealt)
    first = await slow.call("ann", command)
    await first.see("23")
    await first.press(ENTER, "22")
    await slow.saved(["d"])
    seat = next(iter(slow.dispatcher.crowd.values())).seat

    second = await Client.open(await quick.connect("ann", slow.keys["ann"]), "tripeaks")
    await second.see("22 left")
    assert seat.in_play
    slow.board.clock.advance(seconds=2)
    await first.press(ENTER * 20, "has moved to your other call")
    assert seat.play.moves == ("d",)
    await second.press(ENTER, "21 left")
    await quick.saved(["d", "d"])


async def test_keys_typed_during_a_stall_all_count_if_the_game_is_still_held(start):
    server = await start(poll=3600)
    player = await seated(server)
    server.board.clock.advance(seconds=2)
    await player.press(ENTER * 20, " 3 left")
    await server.saved(["d"] * 20)


async def test_a_game_is_not_taken_while_its_holder_may_still_be_sure_of_it(start):
    slow, quick = await slow_and_quick(start, lease=3600)
    first = await seated(slow)
    second = await Client.open(await quick.connect("ann", slow.keys["ann"]), "tripeaks")
    with quick.host.services.bus.following(NoticePosted, lambda: 30) as asked:
        for _ in range(4):  # The first comes at once.
            await anext(asked)
    await draw(first)
    assert "left" not in second.text
    slow.board.clock.advance(seconds=2)
    await first.press(ENTER, "has moved to your other call")
    await second.see("22 left")
    await eventually(lambda: slow.games()[0].moves == "d")
