"""The parsers that we wrote, each with sound inputs to start from and what must hold of any."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from carddoor.app.flows.dealing import numbered_deal
from carddoor.config.settings import Settings
from carddoor.errors import Refusal
from carddoor.games.cards import PACK, parse_deal
from carddoor.games.freecell.spec import FREECELL
from carddoor.runtime import commands
from carddoor.terminal.artwork import art
from carddoor.terminal.input.keys import LONGEST_PASTE, KeyDecoder, spelt_out
from carddoor.terminal.profile import LARGEST_WINDOW, Profile
from carddoor.transports import proxy_header
from carddoor.transports.door.dropfile import read_dropfile
from carddoor.transports.rlogin import hello, window
from carddoor.transports.telnet.options import Options
from carddoor.transports.web.call import FirstMessage, Window
from tests.support import dropfiles

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)
SETTINGS = Settings(timezone="UTC")


def packets(data, random):
    while data:
        size = random.choice((1, 2, 7, 500, len(data))) + len(data) // 50
        yield data[:size]
        data = data[size:]


def check_size(size):
    assert 0 < min(size) <= max(size) <= LARGEST_WINDOW


def keys(data, random):
    decoder = KeyDecoder(random.choice(("utf-8", "cp437")))
    for packet in packets(data, random):
        pressed = decoder.feed(packet)
        for key in pressed + (decoder.give_up() if random.random() < 0.2 else []):
            assert len(key.data) <= LONGEST_PASTE + 8
            spelt_out(key)
    decoder.give_up()
    assert decoder.feed(b"\r\x03")[-1].key == "c-c"  # whatever came before, a caller can leave


def telnet(data, random):
    replies = []
    cut, whole = Options(lambda _: None, check_size), Options(replies.append, check_size)
    assert b"".join(map(cut.feed, packets(data, random))) == whole.feed(data)
    assert cut.term == whole.term
    assert sum(map(len, replies)) <= 3 * len(data)
    Profile.of_term(whole.term)


def rlogin(data, random):
    greeting = None
    with suppress(ValueError):
        greeting = hello.split(data)
    _, size = window.understood(greeting[0].term if greeting else "", data)
    if size:
        check_size(size)
    cut, whole = window.WindowMessages(check_size), window.WindowMessages(check_size)
    assert b"".join(map(cut.feed, packets(data, random))) == whole.feed(data)


def proxy(data, random):
    with suppress(ValueError):
        header = proxy_header.split(data)
        assert header is None or data.endswith(header.rest)


def drop_file(name, data, random):
    (path := Path(name)).write_bytes(data)
    try:
        read_dropfile(path, charset=random.choice(("cp437", "utf8")), now=NOW)
    except Refusal as refusal:
        said = str(refusal)
    else:
        return
    assert said.isprintable()
    assert dropfiles.PASSWORD not in said


def picture(data, random):
    with suppress(Refusal):
        rows = art.read_art(data)
        assert len(rows) <= art.MAX_ROWS
        assert {len(row) for row in rows} == {art.COLUMNS}
        for cell in set().union(*rows):
            assert cell.glyph >= " "
            assert 0 <= cell.ink | cell.paper < 16


def web_message(data, random):
    with suppress(ValidationError, Refusal):
        check_size(Window.model_validate_json(data).size)
        commands.parse(FirstMessage.model_validate_json(data).command, SETTINGS)


def command(data, random):
    with suppress(Refusal):
        commands.parse(data.decode(errors="replace"), SETTINGS)


def deal(data, random):
    for read in (parse_deal, partial(numbered_deal, FREECELL)):
        with suppress(Refusal):
            assert sorted(read(data.decode(errors="replace"))) == sorted(PACK)


_COMMANDS = [
    *("tripeaks", "freecell 617", "text klondike", "duel tripeaks", "resume 12 BCDFGHJKMNP"),
    *("scores tripeaks --json", "bulletin top-ten", "who", "practice BCDFGHJKMNP", "watch 3"),
]
_FIRST = {"columns": 80, "rows": 24, "text": False, "key": "k"}
_SCREENS = [each for each in files("carddoor_ansi").iterdir() if each.name.endswith(".ANS")]

# By name: what checks an input, and the inputs that are mutated.
PARSERS = {
    "keys": (
        keys,
        [
            b"a\r\n\x1b[A\x1bOM\x1b[3~\x1b[<0;12;7M\x1b[<0;12;7m\x1b[M !!\x1b\x1b[B\x1b[[A",
            "\x1b[200~pasted é 牌\r\n\x1b[201~\x1b]11;rgb:0/0/0\x07\x1bP>|x\x1b\\\x1b[2$".encode(),
        ],
    ),
    "telnet": (
        telnet,
        [
            b"\xff\xfb\x18\xff\xfd\x01\xff\xfa\x18\0xterm\xff\xf0"
            b"hi\xff\xff\xff\xfa\x1f\0P\0\x18\xff\xf0"
        ],
    ),
    "rlogin": (
        rlogin,
        [
            b"\0secret\0[TAG]owl\0xtrn=tripeaks/9600\0\xff\xffss\0\x18\0P\0\0\0\0n\x1b[24;80R\x1b[1;2R"
        ],
    ),
    "proxy header": (
        proxy,
        [
            b"PROXY TCP4 192.0.2.1 192.0.2.2 1000 22\r\nSSH-2.0",
            b"PROXY TCP6 2001:db8::1 2001:db8::2 1000 22\r\n",
            b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x14\xc0\0\2\1\xc0\0\2\2\3\xe8\0\x16\x20\0\5\1\0\0\0\0",
        ],
    ),
    "art": (picture, [each.read_bytes()[-700:] for each in sorted(_SCREENS, key=str)]),
    "web message": (
        web_message,
        [json.dumps({**_FIRST, "command": each}).encode() for each in _COMMANDS],
    ),
    "command": (command, [each.encode() for each in _COMMANDS]),
    "deal": (deal, [" ".join(PACK).encode(), ",".join(PACK).lower().encode(), b"#11,982", b"617"]),
    **{
        kind: (
            partial(drop_file, dropfiles.file_name(kind)),
            [dropfiles.dropfile_bytes(kind, now=NOW, socket=each) for each in (None, 5)],
        )
        for kind in dropfiles.KINDS
    },
}
