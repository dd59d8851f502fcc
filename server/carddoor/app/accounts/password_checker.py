"""Checks every password, with penalties for wrong ones and a bound on the work of hashing."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from carddoor.app.database import AsyncDatabase
from carddoor.app.meter import UNMETERED, Meter
from carddoor.config.limits import Limits
from carddoor.domain.accounts import accounts, addresses, passwords
from carddoor.errors import Refusal
from carddoor.plaintext import plural, printable

log = logging.getLogger(__name__)

T = TypeVar("T")

FREE_MISTAKES = 3
FIRST_PENALTY, LONGEST_PENALTY = 5, 600  # seconds; it doubles with each further mistake
FORGIVEN_AFTER = 3600  # seconds without a mistake
MOST_RECORDS = 10_000  # remembered; the longest quiet is forgotten first
HASHING_AT_ONCE = 2
LONGEST_GUESS = 4 * passwords.LONGEST  # characters; normalising a longer one could stall everyone


@dataclass(slots=True)
class _Record:
    mistakes: int = 0
    last_mistake: float = 0.0
    trying: int = 0  # attempts being checked now

    def wait(self, now: float) -> float:
        if self.mistakes < FREE_MISTAKES:
            return 0
        doublings = min(self.mistakes - FREE_MISTAKES, 10)
        return self.last_mistake + min(FIRST_PENALTY << doublings, LONGEST_PENALTY) - now


@dataclass(slots=True)
class _Line:
    length: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


def _too_many(guesses: str, wait: float) -> Refusal:
    seconds = plural(max(1, math.ceil(wait)), "second")
    return Refusal(f"Too many wrong {guesses}. Try again in {seconds}.")


class PasswordChecker:
    """Penalties stop only passwords, and belong to an address, so a stranger locks nobody out.

    A trusted address may be a proxy or a tunnel with many people behind it. Its penalties belong
    to the account that was guessed at, so that one guesser does not shut out the rest.
    """

    def __init__(self, db: AsyncDatabase, limits: Limits, meter: Meter = UNMETERED) -> None:
        self._db, self._limits, self._meter = db, limits, meter
        self._records: dict[str | int, _Record] = {}  # by address, or by account
        self._hashers = ThreadPoolExecutor(HASHING_AT_ONCE, "hash")
        self._shared = _Line()
        self._lines: dict[str | None, _Line] = {}

    async def hashed(self, address: str | None, password: str) -> str:
        passwords.check(password)
        return await self._hash(address, lambda: passwords.hashed(password))

    async def verify(self, address: str | None, handle: str, password: str) -> int | None:
        """Returns the account that the password opens, if any, or refuses during a penalty."""
        if not password:
            return None
        # Shielded, so that hanging up on a guess does not spare the penalty for it.
        attempt = asyncio.ensure_future(self._attempt(address, handle, password))
        attempt.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(attempt)

    def judge_secret(self, address: str, fault: str | None) -> None:
        """Counts and logs a member board's secret if it has a fault. Call this before acting on it.

        Raises Refusal while under a penalty.
        """
        record, now = self._record(address), self._db.site.clock.elapsed()
        if (wait := record.wait(now)) > 0:
            raise _too_many("secrets", wait)
        if fault:
            record.mistakes, record.last_mistake = record.mistakes + 1, now
            self._meter.count("refusals", "wrong_password")
            log.info("Wrong secret for a member board from %s: %s", address, fault)
            if (wait := record.wait(now)) > 0:
                log.info("Even a right secret from %s is refused for %.0f seconds", address, wait)

    async def _attempt(self, address: str | None, handle: str, password: str) -> int | None:
        stored = await self._db.read(accounts.password_hash, handle)
        record = self._record(address, stored[0] if stored else None)
        wait = record.wait(self._db.site.clock.elapsed())
        # Guesses sent all at once would otherwise each be checked before the first was counted.
        if wait > 0 or record.trying >= max(1, FREE_MISTAKES - record.mistakes):
            raise _too_many("passwords", wait)
        record.trying += 1
        try:
            if stored is not None and len(password) <= LONGEST_GUESS:
                account_id, hashed = stored
                if await self._hash(address, lambda: passwords.matches(hashed, password)):
                    return account_id
        finally:
            record.trying -= 1
        record.mistakes += 1
        record.last_mistake = self._db.site.clock.elapsed()
        self._meter.count("refusals", "wrong_password")
        log.info('Wrong password for "%s" from %s', printable(handle, 40), address)
        return None

    def _record(self, address: str | None, account_id: int | None = None) -> _Record:
        site = self._db.site
        whose: str | int | None = account_id
        if address is not None and not addresses.within(address, site.settings.ssh.trusted):
            whose = addresses.source(address)
        if whose is None:  # there is no password to find, or only a board's long random secret
            return _Record()
        record = self._records[whose] = self._records.pop(whose, _Record())
        if site.clock.elapsed() - record.last_mistake > FORGIVEN_AFTER:
            record.mistakes = 0
        if len(self._records) > MOST_RECORDS:
            del self._records[next(iter(self._records))]
        return record

    async def _hash(self, address: str | None, work: Callable[[], T]) -> T:
        """An address waits in a line of its own, and only the head of that is in the shared one."""
        source = address and addresses.source(address)
        line = self._lines.setdefault(source, _Line())
        try:
            with self._waiting_in(line):
                async with line.turn:
                    with self._waiting_in(self._shared):
                        return await asyncio.get_running_loop().run_in_executor(self._hashers, work)
        finally:
            if not line.length:
                del self._lines[source]

    @contextmanager
    def _waiting_in(self, line: _Line) -> Iterator[None]:
        if line.length >= self._limits.hashes_waiting:
            raise Refusal("The board is busy checking passwords. Try again in a moment.")
        line.length += 1
        try:
            yield
        finally:
            line.length -= 1

    def close(self) -> None:
        self._hashers.shutdown(cancel_futures=True)
