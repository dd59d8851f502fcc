"""Wrong passwords cost their address time, and lock nobody out."""

import asyncio
import threading

import pytest

from carddoor.domain.accounts import passwords
from carddoor.errors import Refusal
from tests.support.server import new_key
from tests.support.signing_in import FAILURE, GO_ON, SUCCESS, Stepwise, identity
from tests.support.terminals import TAB, Client, eventually

GUESSER, HOME, SECRET = "127.0.0.2", "127.0.0.3", "open sesame"


@pytest.fixture
def hashed(monkeypatch):
    """Each password that was put to argon2."""
    seen, matches = [], passwords.matches

    def noted(stored, password):
        seen.append(password)
        return matches(stored, password)

    monkeypatch.setattr(passwords, "matches", noted)
    return seen


async def attempt(server, password, source=GUESSER):
    """Whether it was let in, and what it was told."""
    caller = await Stepwise.open(server, source)
    reply = await caller.password("ann", password).reply()
    caller.abort()
    return reply == SUCCESS, caller.last_words


async def test_penalties_double_up_to_ten_minutes_and_are_forgiven(public):
    public.register("ann", SECRET)
    for _ in range(2):
        assert await attempt(public, "a guess") == (False, b"")
    for seconds in (5, 10, 20, 40, 80, 160, 320, 600, 600):
        assert await attempt(public, "a guess") == (False, b"")
        admitted, words = await attempt(public, SECRET)
        assert not admitted
        assert b"Try again in %d seconds" % seconds in words
        public.board.clock.advance(seconds=seconds)
    public.board.clock.advance(hours=1)
    assert await attempt(public, "a guess") == (False, b"")
    assert await attempt(public, SECRET) == (True, b"")


async def test_a_penalty_stops_only_passwords_and_only_from_that_address(public):
    key = public.register("ann", SECRET)
    for _ in range(3):
        await attempt(public, "a guess")
    caller = await Stepwise.open(public, GUESSER)
    assert await caller.interactive("ann").reply() == GO_ON
    assert await caller.answer(SECRET).reply() == GO_ON
    assert b"Too many wrong passwords" in caller.last_words
    assert await caller.answer("").reply() == SUCCESS
    assert await identity(await public.connect("ann", key, source=GUESSER)) == "ann"
    assert await attempt(public, SECRET, HOME) == (True, b"")


async def test_guesses_on_a_screen_share_the_penalty(public):
    public.register("ann", SECRET)
    await attempt(public, "a guess")
    client = await Client.open(await public.connect("free", new_key(), source=GUESSER), "tripeaks")
    await client.press(f"{TAB}ann\rone\rtwo\r{SECRET}\r", "Too many wrong passwords")
    assert not (await attempt(public, SECRET))[0]


async def test_refused_keys_and_empty_passwords_earn_nothing(public):
    public.register("ann", SECRET)
    for _ in range(4):
        caller = await Stepwise.open(public, GUESSER)
        assert await caller.sign("ann", new_key()).reply() == FAILURE
        assert await caller.password("ann", "").reply() == SUCCESS
    assert await attempt(public, SECRET) == (True, b"")


async def test_guesses_from_trusted_addresses_are_counted_for_each_handle(server):
    key = server.register("ann", SECRET)
    server.register("bob", SECRET)
    verify = server.dispatcher.services.password_checker.verify
    assert await attempt(server, "a guess") == (False, b"")
    assert await verify("::1", "ANN", "a guess") is await verify(None, "Ann ", "a guess") is None
    admitted, words = await attempt(server, SECRET, HOME)
    assert not admitted
    assert b"Try again in 5 seconds" in words
    assert await verify(GUESSER, "bob", SECRET)
    assert await identity(await server.connect("ann", key, source=GUESSER)) == "ann"
    server.board.clock.advance(seconds=5)
    assert await attempt(server, SECRET) == (True, b"")


async def test_guesses_sent_together_get_no_more_tries(public, hashed):
    public.register("ann", SECRET)
    await asyncio.gather(*(attempt(public, f"guess {number}") for number in range(8)))
    assert len(hashed) == 3


async def test_hanging_up_on_a_guess_does_not_spare_the_penalty(public):
    public.register("ann", SECRET)
    password_checker = public.dispatcher.services.password_checker
    for _ in range(3):
        guess = asyncio.create_task(password_checker.verify(GUESSER, "ann", "a guess"))
        await asyncio.sleep(0)
        guess.cancel()
    async with asyncio.timeout(30):
        while b"in 5 seconds" not in (result := await attempt(public, SECRET))[1]:
            assert not result[0]


async def test_an_enormous_answer_is_wrong_without_being_hashed(public, hashed):
    public.register("ann", SECRET)
    caller = await Stepwise.open(public, GUESSER)
    await caller.interactive("ann").reply()
    assert await caller.answer("\u0301\u0316" * 8000).reply() == FAILURE
    assert hashed == []


@pytest.fixture
def slow_hashes(monkeypatch):
    """The passwords that hashing has begun on, and the event that lets it finish."""
    begun, finish = [], threading.Event()
    monkeypatch.setattr(passwords, "hashed", lambda text: (begun.append(text), finish.wait(30)))
    yield begun, finish
    finish.set()


async def test_two_hashes_run_at_once_and_only_so_many_wait(start, slow_hashes):
    server, (begun, finish) = await start(hashes_waiting=4), slow_hashes
    hashed = server.dispatcher.services.password_checker.hashed
    waiting = [asyncio.create_task(hashed(f"192.0.2.{number}", SECRET)) for number in range(4)]
    await eventually(lambda: len(begun) >= 2)
    with pytest.raises(Refusal, match="busy checking passwords"):
        await hashed(HOME, SECRET)
    assert await identity(await server.connect("ann", server.register("ann"))) == "ann"
    assert len(begun) == 2
    finish.set()
    await asyncio.gather(*waiting)


async def test_one_address_fills_only_its_own_line(start, slow_hashes):
    server, (begun, finish) = await start(hashes_waiting=4), slow_hashes
    hashed = server.dispatcher.services.password_checker.hashed
    waiting = [asyncio.create_task(hashed(f"2001:db8::{n}", "the hog's")) for n in range(4)]
    await eventually(lambda: begun)
    with pytest.raises(Refusal, match="busy checking passwords"):
        await hashed("2001:db8::9", "the hog's")
    waiting.append(asyncio.create_task(hashed(HOME, SECRET)))
    await eventually(lambda: begun == ["the hog's", SECRET], lambda: begun)
    finish.set()
    await asyncio.gather(*waiting)
