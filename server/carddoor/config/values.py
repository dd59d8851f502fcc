"""The kinds of value that settings take. Each refusal says what is allowed."""

import re
from difflib import get_close_matches
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator

BulletinKind = Literal["top-ten", "last-month", "daily", "champions", "all-time", "daily-deal"]
BulletinFormat = Literal["ansi", "ascii", "rip", "utf8", "html", "json"]
CharsetName = Literal["utf8", "cp437", "ascii"]
GameKey = Literal["tripeaks", "backhouse"]
ThemeName = Literal["felt", "midnight", "claret", "slate", "white"]

COLOUR_NAMES = {
    "black": "#000000",
    "red": "#af0000",
    "green": "#005f00",
    "brown": "#af5f00",
    "blue": "#0000af",
    "magenta": "#870087",
    "cyan": "#008787",
    "grey": "#b2b2b2",
    "yellow": "#ffd75f",
    "white": "#ffffff",
}

_CUSTOM_FILE_WORDS = """Ignore ComPort FossilPort ModemBPS LocalMode UserName UserFirstName
UserLastName Alias HoursLeft MinutesLeft SecondsLeft ANSI AVATAR RIP PagePausing ScreenLength
ScreenClearing Security City Node SysopName SysopFirstName SysopLastName SystemName"""
CUSTOM_FILE_KEYWORDS = _CUSTOM_FILE_WORDS.split()


def whole_number(lowest: int, highest: int) -> BeforeValidator:
    def check(value: object) -> int:
        # Through str(), so that `true` and `2.5` are refused and the environment's "7" is not.
        text = str(value).strip()
        if re.fullmatch(r"\d{1,9}", text) and lowest <= int(text) <= highest:
            return int(text)
        raise ValueError(f"it must be a whole number from {lowest} to {highest}")

    return BeforeValidator(check)


def one_line(longest: int, shortest: int = 0) -> AfterValidator:
    def check(text: str) -> str:
        if shortest <= len(text.strip()) <= longest and text.isprintable():
            return text.strip()
        raise ValueError(f"it must be one line of {shortest} to {longest} characters")

    return AfterValidator(check)


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key if name else name
    except (KeyError, ValueError, OSError):
        close = get_close_matches(name.title(), available_timezones(), n=1) or ["Europe/London"]
        raise ValueError(f'it must be an IANA time zone, such as "{close[0]}"') from None


def _colour(text: str) -> str:
    text = text.strip().lower().replace("gray", "grey")
    if not text or text in COLOUR_NAMES or re.fullmatch("#[0-9a-f]{6}", text):
        return text
    raise ValueError(f'it must be "#rrggbb" or one of {", ".join(COLOUR_NAMES)}')


def _custom_file_keyword(word: str) -> str:
    for keyword in CUSTOM_FILE_KEYWORDS:
        if keyword.lower() == word.strip().lower():
            return keyword
    raise ValueError(f"it must be one of {', '.join(CUSTOM_FILE_KEYWORDS)}")


ZoneName = Annotated[str, AfterValidator(_known_zone)]
Colour = Annotated[str, AfterValidator(_colour)]
CustomFileKeyword = Annotated[str, AfterValidator(_custom_file_keyword)]
