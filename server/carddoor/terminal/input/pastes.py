"""Tells a paste that the terminal did not mark from keys that a player typed ahead.

Both arrive as several keys at once, so only what they say can tell them apart. A player's keys are
nearly all moves, and text is full of other letters and of punctuation.
"""

import re
from collections.abc import Collection

from prompt_toolkit.key_binding import KeyPress

from carddoor.terminal.input.keyboard import Keyboard

_SAMPLE = 200  # characters
_ENOUGH = 4  # of evidence: four different commands, or two keys that do nothing
_ALWAYS_MEANT = "0123456789+ \r\t\bx"  # X leaves every screen, and is rare in text
_ELSEWHERE = re.compile(r"/|x\r")  # what follows is for the talk line, or for another screen


def reads_as_text(burst: str, moves: Collection[str], commands: Collection[str]) -> bool:
    """Says whether a burst looks pasted, given the screen's move keys and other commands."""
    keyboard = Keyboard()
    own = _ELSEWHERE.split(burst[:_SAMPLE])[0]
    keys = [keyboard.as_command(KeyPress(each)).data.lower() for each in own]
    others = [key for key in keys if key not in moves and key not in _ALWAYS_MEANT]
    known = [key for key in others if key in commands]
    evidence = len(set(known)) + 2 * (len(others) - len(known))
    return evidence >= _ENOUGH and 5 * len(others) >= len(keys)  # a long run may hold a few slips
