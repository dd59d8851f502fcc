"""Code page 437 as a PC's screen shows it: Python's codec lacks the suits and other pictures."""

import codecs

GLYPHS: str = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(0x20, 0x7F)).decode("cp437")
    + "⌂"
    + bytes(range(0x80, 0x100)).decode("cp437")
)

# Pictures whose own bytes would be obeyed instead of drawn, each with a harmless look-alike.
_STAND_INS = {
    "•": "∙",  # 07 bell
    "◘": "■",  # 08 backspace
    "○": "o",  # 09 tab
    "◙": "■",  # 0A line feed
    "♂": "?",  # 0B vertical tab
    "♀": "?",  # 0C form feed
    "♪": "?",  # 0D carriage return
    "♫": "?",  # 0E shift out
    "☼": "*",  # 0F shift in
    "◄": "<",  # 11 XON
    "►": ">",  # 10 is safe, but should match its partner
    "‼": "!",  # 13 XOFF
    "↑": "^",  # 18 cancels a sequence
    "↓": "v",  # 19 is safe, but should match its partner
    "→": ">",  # 1A end of file
    "←": "<",  # 1B escape
    "⌂": "^",  # 7F delete
    "\N{NO-BREAK SPACE}": " ",  # FF starts a telnet command
}

_BYTES = {ord(glyph): byte for byte, glyph in enumerate(GLYPHS)}
_BYTES |= {ord(picture): _BYTES[ord(stand_in)] for picture, stand_in in _STAND_INS.items()}
_BYTES |= {control: control for control in (*range(0x20), 0x7F)}


def decode(data: bytes) -> str:
    """Gives each byte its glyph, so the result holds no control character."""
    return codecs.charmap_decode(data, "strict", GLYPHS)[0]


def encode(text: str) -> bytes:
    """Gives each character one byte. Controls stay controls, and what CP437 lacks becomes `?`."""
    return codecs.charmap_encode(text, "replace", _BYTES)[0]
