"""The kinds of value that settings take. Each refusal says what is allowed."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, IPvAnyNetwork

from carddoor.config.leftovers import is_absent_game
from carddoor.games.catalog import GAMES

BulletinKind = Literal[
    "top-ten",
    "last-month",
    "daily",
    "champions",
    "all-time",
    "daily-deal",
    "league",
    "form",
    "ratings",
    "contest",
]
BulletinFormat = Literal["ansi", "ascii", "rip", "utf8", "html", "json"]
ThemeName = Literal["felt", "midnight", "claret", "slate", "white", "contrast"]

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

_WEB_ADDRESS = re.compile(
    r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[\w.~-]*)*)", re.ASCII | re.IGNORECASE
)


class Section(BaseModel):
    # Not built until first used: a door reads its settings once, and start-up time shows.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def one_of(choices: Sequence[object]) -> BeforeValidator:
    def check(value: object) -> object:
        for choice in choices:
            if str(choice).lower() == str(value).strip().lower():  # the environment has only text
                return choice
        raise ValueError(f"it must be one of {', '.join(map(json.dumps, choices))}")

    return BeforeValidator(check)


def whole_number(lowest: int, highest: int, or_word: str = "") -> BeforeValidator:
    def check(value: object) -> int | str:
        if or_word and str(value).strip().lower() == or_word:
            return or_word
        if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value.strip()):
            value = int(value)  # the environment has only text
        if type(value) is int and lowest <= value <= highest:  # not isinstance: `true` is no number
            return value
        otherwise = f', or "{or_word}"' if or_word else ""
        raise ValueError(f"it must be a whole number from {lowest} to {highest}{otherwise}")

    return BeforeValidator(check)


def one_line(longest: int, shortest: int = 0) -> AfterValidator:
    def check(text: str) -> str:
        text = text.strip().replace("\N{NO-BREAK SPACE}", " ")
        if hidden := next((each for each in text if not each.isprintable()), None):
            raise ValueError(
                f"it must be one line, without the unseen character U+{ord(hidden):04X}"
            )
        if shortest <= len(text) <= longest:
            return text
        raise ValueError(f"it must be one line of {shortest} to {longest} characters")

    return AfterValidator(check)


def _game_name(name: str) -> str:
    if name in GAMES or name == "all" or is_absent_game(name, [*GAMES, "all"]):
        return name
    raise ValueError(f"it must be one of {', '.join(GAMES)} or all")


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key if name else name
    except (KeyError, ValueError, OSError):
        raise ValueError(f'it must be an IANA time zone, such as "{_nearest_zone(name)}"') from None


def _nearest_zone(name: str) -> str:
    zones = sorted(available_timezones())
    spellings = {zone.rpartition("/")[2].lower(): zone for zone in zones}  # the city alone
    spellings |= {zone.lower(): zone for zone in zones}
    close = get_close_matches(name.lower(), spellings, n=1)
    return spellings[close[0]] if close else "Europe/London"


def _network(value: object) -> IPv4Network | IPv6Network:
    with suppress(ValueError):
        if isinstance(value, str | IPv4Network | IPv6Network):  # a bare number would pass too
            return ip_network(str(value).strip(), strict=False)
    raise ValueError('it must be an address or a range, such as "192.0.2.7" or "192.0.2.0/24"')


def _file_name(path: Path) -> Path:
    if path.name and str(path).isprintable():
        return path
    raise ValueError("it must name a file, with / between directories")


def _web_address(text: str) -> str:
    """Spells it as a browser does, since it is compared with what browsers send."""
    if not (text := text.strip()):
        return text
    if not (found := _WEB_ADDRESS.fullmatch(text)):
        raise ValueError('it must be an address in ASCII, such as "https://cards.example.org"')
    origin, path = found[1].lower(), found[2].rstrip("/")
    return origin.removesuffix(":443" if origin.startswith("https") else ":80") + path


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


GameName = Annotated[str, AfterValidator(_game_name)]
ZoneName = Annotated[str, AfterValidator(_known_zone)]
Network = Annotated[IPvAnyNetwork, BeforeValidator(_network)]
FileName = Annotated[Path, AfterValidator(_file_name)]
Colour = Annotated[str, AfterValidator(_colour)]
WebAddress = Annotated[str, one_line(100), AfterValidator(_web_address)]
CustomFileKeyword = Annotated[str, AfterValidator(_custom_file_keyword)]
