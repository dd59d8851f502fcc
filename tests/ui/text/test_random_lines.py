"""Whatever is typed, the call goes on, stays plain, and stores only games that replay."""

from random import Random

import pytest

from carddoor.domain.play import records
from tests.support.deals import WINNABLE, WINNING_MOVES

KEYS = [*"tbdplmsgwajohrvxeuinyck+-?", *"0123456789", "10", "k 2", "5 1", "split", " ", "\t"]
ODD = ["\x1b", "\x1b[2J", "\x1b]0;title\x07", "\x9b31m", "\0", "²", "٣", "é", "-1", "9" * 300]
MOVES = [*[""] * 6, *"a23456789tjk", "2 1", "4", "2", "split", "tab", "n", "g", "r", "u"]
LINES = 280  # within what a caller may send at full speed
SETTINGS = "[tripeaks]\ngames_per_day = 2\nface_down = true\n[backhouse]\ngames_per_day = 1"


def any_line(random, at_table):
    if random.random() < 0.1:
        return "".join(random.choices(ODD + KEYS, k=random.randint(1, 3)))
    return random.choice(MOVES if at_table and random.random() < 0.85 else [*KEYS, "", "", "1"])


@pytest.mark.slow
@pytest.mark.parametrize("settings", [SETTINGS], ids=[""])
@pytest.mark.parametrize(
    "seed", [*range(9), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(9, 150))]
)
async def test_random_lines(board, dial, seed):
    random = Random(seed)
    board.play("early bird", cards=WINNABLE, moves=WINNING_MOVES)
    await (await dial("bystander")).type("b")
    who = [{"handle": "nightowl"}, {}, {"is_guest": False, "login": "new"}][seed % 3]
    phone = await dial(**who, terminal="dumb" if seed % 2 else None)
    for _ in range(LINES):
        line = any_line(random, phone.heard.endswith("Move: "))
        await phone.type("" if phone.heard.endswith("Menu: ") and "x" in line else line)
        assert not phone.is_over, line
    await phone.pipe(b"")
    assert all(each.isprintable() or each in "\r\n\b" for each in phone.heard)
    for record in board.read(lambda tx: list(records.search(tx))):
        assert record.replayed().position.score == record.score
