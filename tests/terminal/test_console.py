from carddoor.terminal.connection import Connection
from carddoor.terminal.console import Console
from carddoor.terminal.profile import FULL, Profile
from tests.support.terminals import Terminal

UP, LEFT = "\x1b[A", "\x1b[D"


async def asked(keys, *, is_terminal=True, via_bbs=False, **options):
    output = bytearray()
    connection = Connection(
        output.extend, Profile("utf8", via_bbs=via_bbs), is_terminal=is_terminal
    )
    connection.receive(keys.encode())
    with Console(connection) as console:
        return await console.ask("> ", **options), bytes(output)


async def test_a_terminal_edits_in_the_middle_with_backspaces_alone():
    keys = f"{UP}{UP}{LEFT * 5}\x7f山\x01\x1b[3~\x05 o\t\x02\x0b\r"
    text, output = await asked(
        keys, history=["xtwo clubs", "a far longer line"], words=["Owl"].copy
    )
    terminal = Terminal(FULL, "utf8")
    terminal.receive(output)
    assert (text, terminal.lines[0].rstrip()) == ("two山clubs Ow", "> two山clubs Ow")
    assert b"\x1b" not in output


async def test_typing_and_erasing_at_the_end_echo_only_themselves():
    assert await asked("ab\x7fc\x15d\r") == ("d", b"> ab\b \bc\b \b\b \bd\r\n")


async def test_a_bbs_is_not_echoed_one_of_its_codes_a_key_at_a_time():
    assert await asked("|07@X\r", via_bbs=True) == ("|07@X", b"> | \b07@ \bX\r\n")


async def test_a_script_has_no_cursor_and_its_pastes_are_lines():
    assert await asked(f"a{LEFT}\x01b\tc\x17\n", is_terminal=False) == ("ab c", b"> \n")
    assert await asked("\x1b[200~one\ntwo\x1b[201~", is_terminal=False) == ("one", b"> \n")
    assert await asked("\x1b\n", is_terminal=False, key_names=True) == ("esc", b"> \n")
