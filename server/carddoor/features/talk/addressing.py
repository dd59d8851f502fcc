"""This decides whom a typed line is for. One that looks private is never made public."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterator
from typing import Literal, NamedTuple

from carddoor.app.port import UI
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.talk import messages, wall
from carddoor.features.talk.lines import Held, TalkLine
from carddoor.hooks import CallHook
from carddoor.plaintext import SLASHES

Verb = Literal[
    "plain", "wall", "msg", "reply", "ignore", "unignore", "quiet", "help", "added", "unknown"
]

HELP = (
    "/msg HANDLE TEXT is private, /r TEXT replies, /wall TEXT is for all."
    " /ignore HANDLE, /unignore HANDLE and /quiet spare you."
)

_PRIVATE = ("msg", "m", "message", "privmsg", "query", "w", "whisper", "pm", "dm", "tell", "t")
_VERBS: dict[str, Verb] = {
    **dict.fromkeys(_PRIVATE, "msg"),
    "r": "reply",
    "reply": "reply",
    "wall": "wall",
    "ignore": "ignore",
    "unignore": "unignore",
}
_ALONE: dict[str, Verb] = {"quiet": "quiet", "help": "help", "?": "help"}  # with nothing after them
# Before a handle, these and any slip of the fingers for one of them mark a line as not for all.
_TELLTALES = (*_PRIVATE, "private", "page", "send", "mail", "reply", "ignore", "unignore")
_NO_SLIPS = {"gm", "hm", "um", "well"}  # as in "well bob, good game"
_MOST_WORDS = 5  # of a handle that is looked for without its quotes

_HANDLE_AND_TEXT = re.compile(r"""(?:["“](.+?)["”]|(\S*))\s*(.*)""", re.DOTALL)
_OPENING = re.compile(r"(\W*)(\w*)[\s:,;.]*(.*)", re.DOTALL)
_LATER_COMMAND = re.compile(rf"/(?:{'|'.join(_PRIVATE)})\s+(?=(.*))", re.DOTALL | re.IGNORECASE)


class TalkCommand(NamedTuple):
    """A later feature adds this command to the line, at the wall and at every table."""

    word: str
    # It is given the rest of the line, which stays in its field if the flow raises Refusal.
    flow: Callable[[UI, str], Awaitable[None]]
    usage: str
    # This only decides whether /help names it. The flow must refuse whoever may not use it.
    is_listed: Callable[[Session], Awaitable[object]] | None = None
    is_private: bool = False  # A line that begins with a slip for the word is never made public.


TALK_COMMANDS = CallHook[TalkCommand]()


class Aim(NamedTuple):
    """It says where a line goes when the line itself names nobody."""

    to: str | None = None  # the player that a plain line goes to, or None for the wall
    sender: str | None = None  # of the last message, whom /r answers


class Reading(NamedTuple):
    verb: Verb
    text: str
    to: str | None = None
    added: TalkCommand | None = None


def read(typed: str, aim: Aim, *, at_table: bool = False) -> Reading:
    """Work out what a line asks for. At a table, the slash that opened it starts a command too."""
    typed = typed.strip()
    has_slash = typed.startswith(SLASHES)
    if not (has_slash or at_table):
        return Reading("plain", typed, aim.to)
    word, *more = typed[has_slash:].split(maxsplit=1) or [""]
    word, rest = _folded(word), "".join(more)
    match _VERBS.get(word) or (None if rest else _ALONE.get(word)):
        case "msg":
            handle, text = _handle_and_text(rest)
            return Reading("msg", text, handle)
        case "reply":
            return Reading("reply", rest, aim.sender)
        case None if added := [each for each in TALK_COMMANDS if each.word == word]:
            return Reading("added", rest, added=added[0])
        case None if has_slash or any(_is_slip(word, each) for each in _private_words()):
            return Reading("unknown", typed)
        case None:
            return Reading("plain", typed, aim.to)
        case verb:
            return Reading(verb, rest)


@concurrent
def deliver(
    tx: Transaction, account_id: int | None, typed: str, reading: Reading
) -> tuple[TalkLine, bool] | None:
    """Send the line. A message is returned, with whether its reader is on."""
    verb, text, to, _ = reading
    if verb == "reply" and not to:
        raise Held("Nobody has written to you on this call. /msg HANDLE TEXT is private.")
    if verb in ("msg", "reply") and not (to and text):
        raise Held('Type /msg HANDLE TEXT, or /r TEXT. A handle with spaces goes in "quotes".')
    if verb == "msg" and f"{to} " in " ".join(typed.split()):  # it had no quotes
        _check_one_player(tx, f"{to} {text}", "/msg HANDLE TEXT")
    if verb not in ("msg", "reply", "wall"):
        check_not_private(tx, typed)
    if not to:
        wall.say(tx, account_id, text)
        return None
    try:
        return messages.send(tx, account_id, to, text)
    except Refusal as refusal:
        raise Held(f"Not sent. {refusal}") from None


def player_and_text(tx: Transaction, typed: str, usage: str) -> tuple[Player, str]:
    """Read what follows a command that takes a handle and then some words."""
    handle, text = _handle_and_text(typed)
    if not (handle and text):
        raise Held(f'Type {usage}. A handle with spaces goes in "quotes".')
    if typed.startswith(handle):  # it had no quotes
        _check_one_player(tx, typed, usage)
    return accounts.require(tx, handle), text


def _handle_and_text(typed: str) -> tuple[str, str]:
    named = _HANDLE_AND_TEXT.fullmatch(typed)
    assert named
    return named[1] or named[2], named[3]


def _check_one_player(tx: Transaction, words: str, usage: str) -> None:
    """`/msg Night Owl hello` must not reach a player called Night."""
    for handle in _handles_starting(tx, words, fewest_words=2):
        example = usage.replace("HANDLE", f'"{handle}"')
        raise Held(f"Not sent. Put the handle in quotes, as in {example}.")


def _private_words() -> list[str]:
    return [each.word for each in TALK_COMMANDS if each.is_private]


def check_not_private(tx: Transaction, typed: str) -> None:
    if _looks_private(tx, typed):
        raise Held(
            "Not sent: it looks meant for one player. /msg HANDLE TEXT is private, /wall TEXT is"
            " for all."
        )


def _looks_private(tx: Transaction, typed: str) -> bool:
    typed = _folded(typed)
    opening = _OPENING.fullmatch(typed)
    assert opening
    sign, word, rest = opening.groups()
    if word.startswith("msg") or _is_slip(word, "msg") or (sign.strip() and word in _VERBS):
        return True
    # What follows each thing that may have been meant as a command.
    after = _LATER_COMMAND.findall(typed)
    after += [word.removeprefix(v) for v in _PRIVATE if len(v) > 1 and word.startswith(v)]
    if "/" in sign or any(_is_slip(word, each) for each in (*_TELLTALES, *_private_words())):
        after.append(rest)
    return any(any(_handles_starting(tx, words)) for words in after)


def _is_slip(word: str, meant: str) -> bool:
    """A slip is the word itself, or has one key wrong or keys out of order, or is cut short."""
    if word in _NO_SLIPS:
        return False
    if len(word) == len(meant):
        return sorted(word) == sorted(meant) or sum(map(str.__ne__, word, meant)) == 1
    if len(meant) <= 2:  # "ty" and "wp" are words of their own
        return set(word) == set(meant)
    shorter, longer = sorted((word, meant), key=len)
    is_one_key_out = shorter in (longer[:at] + longer[at + 1 :] for at in range(len(longer)))
    return is_one_key_out or (len(word) > 2 and meant.startswith(word))


def _handles_starting(tx: Transaction, text: str, fewest_words: int = 1) -> Iterator[str]:
    words = text.split()[:_MOST_WORDS]
    for count in range(fewest_words, len(words) + 1):
        name = " ".join(words[:count])
        if player := accounts.find(tx, name) or accounts.find(tx, name.strip("\"'“”@:,<>")):
            yield player.handle


def _folded(text: str) -> str:
    """An input method's wide letters, spaces and slashes count as the usual ones."""
    return unicodedata.normalize("NFKC", text).lower()
