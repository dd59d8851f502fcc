import pytest


async def asked(server, term="dumb"):
    caller = await server.call("ann", "tripeaks", term=term)
    await caller.see("Can your terminal show ANSI")
    assert caller.output.isascii()
    assert b"\x1b" not in caller.output
    return caller


@pytest.mark.parametrize("answer", ["y", "Y\r\n"])
async def test_yes_is_for_this_call_only_and_its_enter_draws_no_card(server, answer):
    caller = await asked(server, "vt100")
    await caller.press(answer, "TRIPEAKS", "23 left")
    await caller.press("x\r", "Goodbye")
    assert server.games()[0].moves == ""
    await asked(server, "vt100")


async def test_no_ends_the_call_politely(server):
    caller = await asked(server)
    await caller.press("\rzn", "The tables need ANSI")
    assert await caller.exit_status() == 0
    assert server.games() == []
    assert b"\x1b" not in caller.output


async def test_the_third_answer_is_text_mode(server):
    caller = await asked(server)
    await caller.press("t", "TriPeaks")
    caller.send("\r")
    await server.saved(["d"])
    assert b"\x1b" not in caller.output
