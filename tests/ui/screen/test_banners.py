"""A word from the board is read before a key takes it down."""

from tests.support.players import draw, seated
from tests.support.terminals import eventually


async def test_the_time_to_read_one_starts_when_it_is_painted(server):
    player = await seated(server)
    session = next(iter(server.dispatcher.calls)).session
    session.on_change = lambda can_wait=False: None  # as if its paint were far back in the queue
    session.announce("Tea at four")
    server.board.clock.advance(seconds=5)
    await draw(player)
    await player.see("Tea at four")
    server.board.clock.advance(seconds=5)
    await draw(player)
    await eventually(lambda: "Tea at four" not in player.text)
