from carddoor.domain.presence import interrupting
from tests.support.server import new_key
from tests.support.terminals import ENTER, Client


async def test_the_call_limit_warns_a_minute_ahead_and_keeps_the_game(start):
    server = await start("minutes_per_call = 10\nidle_minutes = 0")
    player = await server.call("ann", "tripeaks")
    await player.press(ENTER, "call ends 12:10", "22 left")
    server.board.clock.advance(minutes=9)
    await player.see("One minute left on this call")
    server.board.clock.advance(minutes=1)
    await player.see("Your time is up")
    assert await player.exit_status() == 0
    assert [(game.moves, game.finished) for game in server.games()] == [("d", False)]


async def test_a_key_puts_off_the_idle_limit(start):
    server = await start("minutes_per_call = 0")
    player = await server.call("ann", "tripeaks")
    await player.see("23 left")
    assert "call ends" not in player.text
    server.board.clock.advance(minutes=14)
    await player.see("Still there?")
    server.board.clock.advance(seconds=10)
    await player.press(ENTER, "22 left")
    await player.stop_seeing("Still there?")
    server.board.write(interrupting.message, "The key was noticed in the same round as this")
    await player.see("was noticed")
    server.board.clock.advance(minutes=14)
    await player.see("Still there?")
    server.board.clock.advance(minutes=1)
    await player.see("No key for 15 minutes")
    assert await player.exit_status() == 0


async def test_setting_the_wall_clock_ends_no_call(server):
    player = await server.at_menu("ann")
    server.board.play("ann")
    server.board.clock.set("2026-03-10T23:00")
    await player.press("sx", "9 left")
    server.board.clock.set("2026-03-11T12:00")
    await player.see("10 left")


async def test_a_newcomer_has_five_minutes_to_sign_up(server):
    newcomer = await Client.open(await server.connect("bob", new_key()), "tripeaks")
    await newcomer.see("Handle")
    server.board.clock.advance(minutes=5)
    await newcomer.see("Signing up took too long")
