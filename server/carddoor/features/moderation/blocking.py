"""The sysop lists words that no handle, line of talk or title may hold. None is shipped."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import delete, select

from carddoor.domain.accounts import handles, lookalikes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation.events import WordBlocked
from carddoor.features.moderation.matching import WordList
from carddoor.features.moderation.staff import Staff, with_reason
from carddoor.features.talk.lines import Held
from carddoor.plaintext import printable
from carddoor.store.schema import BlockedWord

LONGEST = 40  # A word or phrase has at most this many characters.

_FOR_NAMES = select(BlockedWord.word).order_by(BlockedWord.word)
_FOR_TEXT = _FOR_NAMES.where(~BlockedWord.names_only)


class Blocked(NamedTuple):
    word: str
    names_only: bool
    added_at: datetime


def add(tx: Transaction, by: Staff, typed: str, names_only: bool = False, reason: str = "") -> str:
    """Block a word or a phrase, and return it as it is stored. Adding it again sets its reach."""
    if len(word := _spelling(typed)) > LONGEST:
        raise Refusal(f'"{word[:20]}..." is too long. The most is {LONGEST} characters.')
    if not (word.isprintable() and lookalikes.folded(word) and WordList([word]).find(word)):
        raise Refusal(f'"{printable(word)}" is not a word. Give letters, digits and spaces.')
    tx.run(delete(BlockedWord).where(BlockedWord.word == word))
    tx.insert(BlockedWord, word=word, names_only=names_only, added_at=tx.now)
    tx.publish(WordBlocked())
    by.log(tx, f"blocked a word{' in handles' * names_only}", with_reason(word, reason))
    return word


def remove(tx: Transaction, by: Staff, typed: str, reason: str = "") -> str:
    word = printable(_spelling(typed), 2 * LONGEST)
    if not tx.run(delete(BlockedWord).where(BlockedWord.word == word)):
        raise Refusal(f'"{word}" is not blocked.')
    by.log(tx, "unblocked a word", with_reason(word, reason))
    return word


def listed(tx: Transaction) -> list[Blocked]:
    query = _FOR_NAMES.add_columns(BlockedWord.names_only, BlockedWord.added_at)
    return [Blocked(*row) for row in tx.rows(query)]


def check_text(tx: Transaction, text: str) -> None:
    """Refuse a line of talk, or a title that a player has written, if it holds a blocked word."""
    if word := _prepared(tuple(tx.values(_FOR_TEXT))).find(text):
        raise Held(f'This board does not allow the word "{word}".')


def check_handle(tx: Transaction, handle: str) -> None:
    if word := _prepared(tuple(tx.values(_FOR_NAMES))).find(handle):
        raise Refusal(f'This board does not allow the word "{word}" in a handle.')


def prepare(tx: Transaction) -> None:
    """Load the table of look-alikes and fold the words now, so that no player waits for that."""
    check_text(tx, "")
    check_handle(tx, "")


def _spelling(typed: str) -> str:
    return handles.tidy(handles.visible(typed).lstrip("\ufeff").lower())


@lru_cache(maxsize=4)
def _prepared(words: tuple[str, ...]) -> WordList:
    """The words are read for every check, so a change holds at once. Only folding them is dear."""
    return WordList(words)
