import pytest

from carddoor.terminal.connection import Connection
from carddoor.terminal.pacing import Pacing
from carddoor.terminal.profile import Profile
from tests.support.terminals import eventually

CP437 = Profile("cp437", ansi=True)
HERE, ONE_ON = b"\x1b[5;10R", b"\x1b[5;11R"


def typed(connection):
    return "".join(key.data for key in connection.keys)


@pytest.mark.parametrize("packet", [1, 4, 100])
@pytest.mark.parametrize(
    ("replies", "keys", "obeys"),
    [
        (b"a" + HERE + b"PuTTY" + HERE + b"PuTTYbPuTTYc", "abc", True),
        (HERE + b"d" + HERE + b"ddd", "d", True),  # an answer that is also a key
        (b"aPuTTYPuTTYbPuTTY", "ab", True),  # no reports
        (HERE + HERE + b"a", "a", True),  # no answer, but no picture either
        (HERE + ONE_ON + b"PuTTY", "PuTTY", False),
        (HERE + b"k" + ONE_ON, "k", False),
    ],
)
async def test_answers_to_three_clubs_are_never_keys(replies, keys, obeys, packet):
    output, redraws = bytearray(), []
    connection = Connection(output.extend, CP437)
    connection.on_resize = lambda: redraws.append(connection.profile)
    connection.write(b"A\x05 2\x05")
    connection.write(b"3\x05")
    assert output == b"A\x1b[6n\x05\x1b[6n 2\x053\x05"
    for at in range(0, len(replies), packet):
        connection.receive(replies[at : at + packet])
    assert typed(connection) == keys
    assert [profile.suit_letters for profile in redraws] == [True] * obeys
    connection.adopt(CP437)
    assert connection.profile.suit_letters == obeys


@pytest.mark.parametrize("key", ["P", "\x1b"])
async def test_a_key_that_could_begin_an_answer_still_arrives(key):
    connection = Connection(lambda data: None, CP437)
    connection.write(b"\x05")
    connection.receive(key.encode())
    await eventually(lambda: typed(connection) == key)


@pytest.mark.parametrize(("slow_for", "afterwards"), [(60, True), (0, False)])
def test_a_line_is_slow_for_a_while_after_output_queues_up(slow_for, afterwards):
    backlog, pacing = [100, 101, 0], Pacing(slow_backlog=100, slow_for=slow_for)
    connection = Connection(print, CP437, pacing=pacing, backlog=lambda: backlog.pop(0))
    before, _, after = connection.is_slow, connection.is_slow, connection.is_slow
    assert (before, after) == (False, afterwards)
