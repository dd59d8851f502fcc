"""The console, the questions and the colours, with cardsysop as a real process on a pty."""

import os
import pty
import select
import subprocess
import termios
import time
from contextlib import suppress

import pyte
import pytest

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, identities, passwords
from carddoor.domain.clock import Clock
from carddoor.domain.presence import nodes
from carddoor.features.moderation import reports
from carddoor.features.talk import wall
from tests.support.deals import WINNABLE, WINNING_MOVES

DOWN, ESCAPE = "\x1b[B", "\x1b"


class Terminal:
    def __init__(self, command, env, rows, columns):
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (rows, columns))
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        self.process = subprocess.Popen(command, env=env, start_new_session=True, **streams)
        os.close(slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.text
            if select.select([self._master], [], [], 0.05)[0]:
                with suppress(OSError):  # the other end has closed
                    self._stream.feed(os.read(self._master, 65536))

    def expect(self, text):
        self.until(lambda: text in self.text)

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)


@pytest.fixture
def board(make_board):
    return make_board(clock=Clock())


@pytest.fixture
def start(program, board):
    terminals = []

    def open_terminal(*args, rows=24, columns=80, **variables):
        env = {"TERM": "xterm", "CARDDOOR_DATA_DIR": str(board.places.data_dir), **variables}
        terminals.append(Terminal([program, *args], env, rows, columns))
        return terminals[-1]

    yield open_terminal
    for terminal in terminals:
        terminal.close()


def posted(board):
    words = board.read(notices.since, 0)
    return [(word.kind, word.text, word.call_id) for word in words if word.kind != "news"]


@pytest.mark.slow
def test_the_console_follows_the_board_and_sends_messages_and_kicks(start, board):
    console = start("console")
    console.expect("Nobody is on.")
    console.type("mk" + DOWN)  # with nobody to choose, these do nothing
    board.play("jay", cards=WINNABLE, moves=WINNING_MOVES)
    console.expect("jay, 2,000")
    console.expect("jay won a game of TriPeaks")
    board.call("owl")
    wren = board.call("wren")
    board.write(nodes.report, {wren.call_id: nodes.Presence("Back-house")})
    console.expect("On now: 2 nodes")
    console.expect("Today: 3 calls, 3 players, 3 new")

    console.type(DOWN + "mquick, mark a king\r")
    console.expect('Sent to "wren" on node 2.')
    console.type("aClosing soon\r")
    console.expect("Sent to 2 nodes.")
    console.type("k")
    console.expect("Kick wren from node 2")
    console.type(ESCAPE)
    console.expect("Q quit")
    console.type("Kbedtime\r")
    console.expect('kicked "wren" from node 2: bedtime')
    assert posted(board) == [
        ("message", "quick, mark a king", wren.call_id),
        ("message", "Closing soon", None),
        ("kick", "bedtime", wren.call_id),
    ]
    console.type("q")
    assert console.status() == 0


@pytest.mark.slow
def test_the_console_scrolls_and_never_kicks_the_next_caller_on_a_node(start, board):
    sitters = [board.call(f"player{number}") for number in range(1, 31)]
    console = start("console")
    console.expect("On now: 30 nodes")
    console.type(DOWN * 40 + "k")
    console.expect("Kick player30 from node 30")
    console.expect("  30  player30")
    board.hang_up(sitters[-1])
    assert board.call("newcomer").node == 30
    console.type("\r")
    console.expect("player30 has left node 30.")
    assert posted(board) == []


@pytest.mark.slow
def test_a_report_is_dealt_with_from_the_console(start, board, sysop):
    pest, wren = board.player("pest").id, board.player("wren").id
    for author, line in ((pest, "Buy <b>gold</b>"), (pest, "Cheap gold"), (wren, "Oh dear")):
        board.write(wall.say, author, line)
    board.write(reports.file, wren, "Adverts", pest)
    console = start("console")
    console.expect("Reports (1)")
    console.type("2")
    console.expect("Buy <b>gold</b>")
    console.type("usoon\r\r")
    console.expect("'soon' is not a length of time")
    assert sysop.actions() == []
    for keys, shown in (
        ("u2h\rflooding\r", "pest is muted for 2 hours."),
        ("cThank you\r", "No report is open."),
        ("3d\r", "Removed line 3, by wren."),
        ("/pset\r", 'Did you mean "pest"?'),
        ("/pest\r", "by wren, closed: Adverts"),
        ("w\r", "Removed 2 lines by pest"),
        ("l\r\r", "pest, locked, muted"),
        ("fsorry\r", "pest is unlocked and unmuted."),
        ("nNew cards\r7d\r", "Made announcement 1."),
        ("z\rNew disk\r", "CLOSED for maintenance"),
        ("z\r", "The board is open."),
        ("4" + DOWN, "The last 30 days"),
        ("", "New players"),
    ):
        console.type(keys)
        console.expect(shown)
    assert sysop.json("wall", "list") == []
    assert 'edited "pest": muted for 2 hours: flooding' in sysop.actions()


def test_the_console_needs_a_terminal(sysop):
    assert "needs a terminal" in sysop.refused("console")


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "status", "left"), [("\r", 1, ["owl"]), ("y\r", 0, [])])
def test_reset_asks_and_enter_means_no(start, board, sysop, answer, status, left):
    board.play("owl", cards=WINNABLE, moves=WINNING_MOVES)
    terminal = start("reset", "--force")
    terminal.expect("Reset? [y/N]")
    terminal.type(answer)
    assert terminal.status() == status
    assert list(sysop.points()) == left


@pytest.mark.slow
def test_removing_a_board_asks_since_it_cannot_be_undone(start, sysop):
    sysop("board", "add", "Bunker", "--tag", "TB")
    terminal = start("board", "remove", "TB")
    terminal.expect("its callers get new accounts")
    terminal.type("\r")
    assert (terminal.status(), len(sysop.json("board", "list"))) == (1, 1)


@pytest.mark.slow
def test_a_password_is_asked_for_twice_and_not_shown(start, board):
    board.player("owl")
    terminal = start("user", "passwd", "owl")
    for prompt in ("New password:", "Again:"):
        terminal.expect(prompt)
        terminal.type("swordfish\r")
    terminal.expect("Set the password of owl.")
    assert "swordfish" not in terminal.text
    assert passwords.matches(board.read(accounts.password_hash, "owl")[1], "swordfish")


@pytest.mark.slow
@pytest.mark.parametrize(("variables", "colours"), [({}, 3), ({"NO_COLOR": "1"}, 1)])
def test_tables_are_coloured_unless_no_color_is_set(start, board, variables, colours):
    board.player("owl")
    terminal = start("user", "list", **variables)
    terminal.expect("1 player")
    rows = terminal.screen.buffer.values()
    assert len({cell.fg for row in rows for cell in row.values()}) == colours


@pytest.mark.slow
def test_link_says_what_it_will_do_and_asks(start, sysop, board):
    board.player("Bob")
    caller = board.write(identities.enter, "loft", "user:7", "Bob").handle
    sysop("user", "edit", caller, "--lock", "--unranked")
    for answer, status, left in (("n", 1, ["Bob", caller]), ("y", 0, ["Bob"])):
        terminal = start("user", "link", caller, "Bob")
        terminal.expect("Link Bob (loft) to Bob? [y/N]")
        assert "Bob is locked and unranked" in terminal.text
        terminal.type(f"{answer}\r")
        assert terminal.status() == status
        assert [each["user"] for each in sysop.json("user", "list")] == left
        assert board.player("Bob").locked == (answer == "y")
