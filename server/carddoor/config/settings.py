"""Every setting, with its default. The descriptions become the comments of a new file."""

from datetime import tzinfo
from ipaddress import ip_network
from typing import TYPE_CHECKING, Annotated, Literal, Self
from zoneinfo import ZoneInfo

import tzlocal
from pydantic import Field, PrivateAttr, model_validator

from carddoor.config.database import DatabaseSettings
from carddoor.config.games import GameSettings, with_game_sections
from carddoor.config.values import (
    COLOUR_NAMES,
    BulletinFormat,
    BulletinKind,
    Colour,
    CustomFileKeyword,
    FileName,
    GameName,
    Network,
    Section,
    ThemeName,
    WebAddress,
    ZoneName,
    one_line,
    whole_number,
)
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES, ORIGINALS, PROBLEMS, TABLE_GAMES
from carddoor.plaintext import printable
from carddoor.sdk import AnySpec
from carddoor.sdk.tables.spec import AnyTableSpec
from carddoor.terminal.profile import CharsetName

MOST_WORKERS = 64
Limit = Annotated[int, whole_number(1, 100_000)]


class SSHSettings(Section):
    """The SSH server. `carddoor serve --host, --port and --workers` override the first three."""

    host: Annotated[str, one_line(253, 1)] = Field(
        "127.0.0.1",
        description='Where to listen. "0.0.0.0" is every IPv4 address, "::" every address.',
    )
    port: Annotated[int, whole_number(0, 65535)] = Field(2222, description="0 picks a free one.")
    workers: Annotated[int | Literal["auto"], whole_number(1, MOST_WORKERS, "auto")] = Field(
        1,
        description='Processes that share the port: 1-64, or "auto" for as many as there are cores'
        " and at most one for each 250 of max_nodes.",
    )
    public_host: Annotated[str, one_line(253)] = Field(
        "", description="The name players are told to come back to. Empty: the address they hit."
    )
    public_port: Annotated[int, whole_number(0, 65535)] = Field(
        0, description="The port players are told, if it is forwarded. 0: the one listened on."
    )
    max_nodes: Limit = Field(1000, description='Callers at once; the next hears "all nodes busy".')
    signup: bool = Field(True, description="Whether newcomers may make accounts.")
    trusted: tuple[Network, ...] = Field(
        (ip_network("127.0.0.0/8"), ip_network("::1/128")),
        description="Addresses and ranges that the limits on an address spare.",
    )
    proxies: tuple[Network, ...] = Field(
        (), description="Proxies that may name their caller, by a PROXY header or X-Forwarded-For."
    )
    connections_per_address: Limit = Field(20, description="Connections at once from one address.")
    logins_per_address: Limit = Field(10, description="Of those, how many may be signing in.")
    signups_per_address: Limit = Field(10, description="New accounts from one address in 24 hours.")
    legacy_clients: bool = Field(
        False, description="Also offer the weak SHA-1 and CBC algorithms of old BBS terminals."
    )


class _ListenerSettings(Section):
    enabled: bool = Field(False, description="Whether `carddoor serve` listens for it.")
    host: Annotated[str, one_line(253, 1)] = Field(
        "127.0.0.1", description="Where to listen, as for SSH."
    )


class RLoginSettings(_ListenerSettings):
    """RLogin, in clear text, for the boards in `cardsysop board`. Their SSH tunnel is always on."""

    port: Annotated[int, whole_number(0, 65535)] = Field(2513, description="0 picks a free one.")


class TelnetSettings(_ListenerSettings):
    """Telnet, in clear text, for terminals that have no SSH. The limits under [ssh] bind it too."""

    port: Annotated[int, whole_number(0, 65535)] = Field(2323, description="0 picks a free one.")


class WebSettings(_ListenerSettings):
    """Browsers and phones, as with `carddoor serve --web`. The limits under [ssh] bind it too."""

    port: Annotated[int, whole_number(0, 65535)] = Field(8222, description="0 picks a free one.")
    public_url: WebAddress = Field(
        "", description='Where players find it, such as "https://cards.example.org", for links.'
    )


class MetricsSettings(_ListenerSettings):
    """/metrics for Prometheus and /health for a balancer, over plain HTTP with no password."""

    port: Annotated[int, whole_number(0, 65535)] = Field(9213, description="0 picks a free one.")


class ThemeSettings(Section):
    """How the board looks. Terminals with fewer colours get the nearest they have."""

    name: ThemeName = Field(
        "felt",
        description='"felt", "midnight", "claret", "slate", "contrast" or the old "white".',
    )
    table: Colour = Field(
        "",
        description="The background. This and the next four are empty for the theme's own colour,"
        f' or "#rrggbb", or one of: {", ".join(COLOUR_NAMES)}.',
    )
    card_face: Colour = Field("", description="The faces of the cards.")
    card_back: Colour = Field("", description="The backs of the cards.")
    red_suits: Colour = Field("", description="Hearts and diamonds.")
    black_suits: Colour = Field("", description="Clubs and spades.")
    adopted_by: Annotated[str, one_line(40)] = Field(
        "", description="Whom the ADOPTED screen thanks. Empty: the shipped screen is skipped."
    )
    show_adopted: bool = Field(True, description="Whether ADOPTED follows the opening screen.")
    show_calendar: bool = Field(
        True, description="Whether make-up days are picked on the CALENDAR screen or from a list."
    )


class DuelSettings(Section):
    """Two players, or one and the house, on the same three deals."""

    enabled: bool = Field(True, description="Whether callers can duel. Stored duels are kept.")


class RaceSettings(Section):
    """Two to eight players on one deal at once, round after round."""

    enabled: bool = Field(True, description="Whether callers can open races and start rounds.")


class CupSettings(Section):
    """A contest that opens by itself each Monday, in which all play the same five deals."""

    enabled: bool = Field(True, description="Whether there is a cup each week.")


class WallSettings(Section):
    """The board's chat, and the one-liners that the next caller reads."""

    enabled: bool = Field(True, description="Whether there is a wall. Its lines are kept.")
    newcomer_minutes: int = Field(
        0, ge=0, le=525_600, description="How old an account must be to write lines and messages."
    )


class PrivacySettings(Section):
    """What the board forgets about its callers."""

    address_days: Annotated[int, whole_number(0, 3650)] = Field(
        0, description="How long callers' addresses are kept: 1-3650 days, or 0 for ever."
    )


class DoorSettings(Section):
    """`carddoor door`, run by a BBS. Give each BBS its own file, with its own board name."""

    board: Annotated[str, one_line(20, 1)] = Field(
        "bbs", description="Keeps this BBS's callers apart. Changing it gives them new accounts."
    )
    name: Literal["alias", "real"] = Field(
        "alias", description='Which name a new account takes from the drop file: "alias" or "real".'
    )
    accept_altered_names: bool = Field(
        False, description="Take ENiGMA's DORINFO, in which Bob Hill and Bob Reed are one caller."
    )
    charset: CharsetName = Field(
        "cp437", description='"cp437", "utf8" or "ascii", unless the drop file states one.'
    )
    suit_letters: bool = Field(
        False, description="Show suits as C, D, H and S, for a BBS that loses the symbols."
    )
    custom_file_name: Annotated[str, one_line(100)] = Field(
        "", description='The name of a drop file in a layout of your own, such as "GAME.DAT".'
    )
    custom_file_lines: tuple[CustomFileKeyword, ...] = Field(
        (),
        description="What each of its lines holds, in OpenDoors' CustomFileLine keywords, such as"
        ' ["UserName", "Ignore", "MinutesLeft", "ANSI"].',
    )

    @model_validator(mode="after")
    def _custom_file_is_whole(self) -> Self:
        if bool(self.custom_file_name) != bool(self.custom_file_lines):
            raise ValueError("custom_file_name and custom_file_lines must be set together")
        return self


class BulletinSettings(Section):
    """A file that `cardsysop bulletin` writes. Repeat the block for each one."""

    output: FileName = Field(
        description="The file, relative to this one's directory.", examples=["top-ten.ans"]
    )
    game: GameName | None = Field(
        None,
        description=f"{', '.join(GAMES)} or all. Left out: {' and '.join(ORIGINALS)}.",
        examples=[ORIGINALS[0]],
    )
    kind: BulletinKind = Field(
        "top-ten",
        description='"top-ten", "last-month", "daily", "champions", "league", "form",'
        ' "all-time", "daily-deal", "ratings" or "contest".',
    )
    format: BulletinFormat | None = Field(
        None,
        description='"ansi", "ascii", "rip", "utf8", "html" or "json". Left out: by the extension.',
        examples=["ansi"],
    )
    board: Annotated[str, one_line(30)] = Field(
        "", description="A member board's tag, for its players alone. Empty: everybody."
    )
    title: Annotated[str, one_line(60)] = Field("", description="Empty: the kind's own title.")
    rows: Annotated[int, whole_number(1, 100)] = Field(10, description="Players to list: 1-100.")


if TYPE_CHECKING:
    GameSections = Section
else:
    GameSections = with_game_sections()


class Settings(GameSections):
    board_name: Annotated[str, one_line(40, 1)] = Field(
        "Card Door", description="Shown on screens and bulletins. At most 40 characters."
    )
    timezone: ZoneName = Field(
        "", description='Whose midnight ends the day, such as "Europe/London". Empty: the machine.'
    )
    minutes_per_call: Annotated[int, whole_number(0, 1440)] = Field(
        120, description="The longest call: 0-1440, and 0 for no limit. A BBS may grant less."
    )
    idle_minutes: Annotated[int, whole_number(0, 1440)] = Field(
        15, description="How long a caller may press nothing: 0-1440, and 0 for no limit."
    )
    ssh: SSHSettings = Field(default_factory=SSHSettings.model_construct)
    rlogin: RLoginSettings = Field(default_factory=RLoginSettings.model_construct)
    telnet: TelnetSettings = Field(default_factory=TelnetSettings.model_construct)
    web: WebSettings = Field(default_factory=WebSettings.model_construct)
    metrics: MetricsSettings = Field(default_factory=MetricsSettings.model_construct)
    database: DatabaseSettings = Field(default_factory=DatabaseSettings.model_construct)
    theme: ThemeSettings = Field(default_factory=ThemeSettings.model_construct)
    duels: DuelSettings = Field(default_factory=DuelSettings.model_construct)
    races: RaceSettings = Field(default_factory=RaceSettings.model_construct)
    cup: CupSettings = Field(default_factory=CupSettings.model_construct)
    wall: WallSettings = Field(default_factory=WallSettings.model_construct)
    privacy: PrivacySettings = Field(default_factory=PrivacySettings.model_construct)
    door: DoorSettings = Field(default_factory=DoorSettings.model_construct)
    bulletin: tuple[BulletinSettings, ...] = ()

    _leftovers: tuple[str, ...] = PrivateAttr(())

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else tzlocal.get_localzone()

    def for_game(self, key: str) -> GameSettings:
        section: GameSettings = getattr(self, key)
        return section

    @property
    def games(self) -> list[AnySpec]:
        """The games that players are offered."""
        return [game for key, game in GAMES.items() if self.for_game(key).enabled]

    @property
    def tables(self) -> list[AnyTableSpec]:
        """The shared games at which a table can be opened."""
        return [game for key, game in TABLE_GAMES.items() if self.for_game(key).enabled]

    def offered(self, key: str) -> AnySpec:
        """Returns a game by its key. Raises Refusal if it is not installed or is turned off."""
        if key not in GAMES:
            raise Refusal(f'The game "{printable(key, 40)}" is not available on this board.')
        if not self.for_game(key).enabled:
            raise Refusal(f"{GAMES[key].title} is turned off on this board.")
        return GAMES[key]

    def games_named(self, name: str | None) -> list[AnySpec]:
        """Returns the game with this key, or all for "all", or the original two for no name."""
        if name and name != "all":
            return [self.offered(name)]
        if not self.games:
            raise Refusal("Every game is turned off on this board.")
        originals = [game for game in self.games if game.key in ORIGINALS]
        return originals if originals and not name else self.games

    @property
    def warnings(self) -> list[str]:
        """The problems that the sysop should hear of, though they do not stop the board."""
        return [*PROBLEMS.values(), *self._leftovers]
