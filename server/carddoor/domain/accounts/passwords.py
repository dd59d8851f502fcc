"""Hashing a password is slow on purpose, so never do it on the event loop or in a transaction."""

import stringprep
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from carddoor.errors import Refusal

SHORTEST, LONGEST = 6, 128

# Argon2id in 19 MiB and one lane, so that a small server can check several a second.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def check(password: str) -> None:
    if not SHORTEST <= len(_normal(password)) <= LONGEST:
        raise Refusal(f"A password is {SHORTEST} to {LONGEST} characters long.")
    if not _normal(password).isprintable():
        raise Refusal("A password cannot hold control characters.")


def hashed(password: str) -> str:
    check(password)
    return _HASHER.hash(_normal(password))


def matches(password_hash: str, password: str) -> bool:
    try:
        return _HASHER.verify(password_hash, _normal(password))
    except (VerificationError, InvalidHashError, UnicodeError):
        return False


def _normal(password: str) -> str:
    # SSH's password method arrives normalised this way; prompts and screens must agree with it.
    seen = "".join(each for each in password if not stringprep.in_table_b1(each))
    return unicodedata.normalize("NFKC", seen)
