"""What may follow `ssh HOST`, the ways in that the release stored, and the art files' names."""

import asyncio
import json
import shutil
from importlib.resources import files

import asyncssh
import pytest

from tests.released.programs import lost
from tests.released.serving import TERMINAL, eventually

GAMES = ["tripeaks", "backhouse"]
SHIPPED_ART = ["OPENING", "ADOPTED", "MAIN", "CALENDAR", "HELP-TRIPEAKS", "HELP-BACKHOUSE"]


@pytest.fixture(scope="module")
def champion(released_board):
    handle = released_board.unused_handles.pop()
    for game in GAMES:
        released_board.sysop.run(
            f"user edit {handle} --game {game} --points 900000 --played 500 --won 400"
        )
    return {"rank": 1, "user": handle, "points": 900_000, "played": 500, "won": 400}


@pytest.mark.parametrize(
    ("command", "games"),
    [
        ("scores", GAMES),  # exactly these, whatever else is installed
        ("scores tripeaks", ["tripeaks"]),
        ("SCORES Backhouse", ["backhouse"]),
        ("scores --game backhouse", ["backhouse"]),
        ("scores --game=tripeaks", ["tripeaks"]),
    ],
)
async def test_scores(released_board, champion, command, games):
    async with released_board.connect("guest") as connection:
        text = (await connection.run(command, check=True)).stdout
        assert text.count(champion["user"]) >= len(games)
        for game, title in zip(GAMES, ("tripeaks", "back-house"), strict=True):
            assert (title in text.lower()) == (game in games)
        for asking in (f"{command} --json", f"--json {command}"):
            rows = json.loads((await connection.run(asking, check=True)).stdout)
            assert list(dict.fromkeys(row["game"] for row in rows)) == games
            leaders = [row for row in rows if row["rank"] == 1]
            assert lost([champion | {"game": game} for game in games], leaders) == []
            assert len(rows) <= 10 * len(games)


async def test_who_and_kick(released_board):
    board, handle = released_board, released_board.unused_handles.pop()
    await eventually(lambda: board.ask_sysop("who"))
    assert json.loads((await board.run("who --json", check=True)).stdout) == []
    async with board.call(handle, "text") as call:
        await call.asks("Menu")
        assert handle in (await board.run("who", check=True)).stdout
        seen = {"node": 1, "user": handle, "doing": "...", "board": None, "bbs_node": None}
        public = (await board.run("who --json", check=True)).stdout
        assert lost([seen], json.loads(public)) == []
        assert "127.0.0.1" not in public
        private = {"via": "ssh", "address": "127.0.0.1", "since": "..."}
        assert lost([seen | private], await board.ask_sysop("who")) == []

        await asyncio.to_thread(board.sysop.run, "message --node 1 'Last orders'")
        await call.asks("Menu", "Last orders")
        await asyncio.to_thread(board.sysop.run, "kick 1 --reason 'Closing time'")
        await call.ends("Closing time")


@pytest.mark.parametrize("command", ["help", "--help", "-h"])
async def test_help(released_board, command):
    done = await released_board.run(command, check=True)
    assert all(word in done.stdout for word in (*GAMES, "text", "scores", "who", "--json"))


@pytest.mark.parametrize("command", ["zzz", "scores zzz", "text zzz", "who tripeaks", "z" * 1000])
async def test_a_mistake_exits_with_2(released_board, command):
    done = await released_board.run(command)
    assert (done.exit_status, done.stdout, bool(done.stderr)) == (2, "", True)


async def test_stored_passwords_and_locks_hold(released_board):
    for handle, password in (("bob", "back of the house"), ("Zoë Marsh", "pâté & crème 52")):
        done = await released_board.run("text", handle, password, input="a\n", check=True)
        assert "\nAccount: " in done.stdout
    with pytest.raises(asyncssh.PermissionDenied):
        await released_board.run("who", "Ada", "back of the house")

    handle = released_board.unused_handles.pop()
    await asyncio.to_thread(released_board.sysop.run, f"user edit {handle} --lock")
    assert "Menu: " not in (await released_board.run("text", handle, input="q\n")).stdout


@pytest.mark.parametrize("name", SHIPPED_ART)
def test_the_shipped_art(name):
    assert b"\x1b[" in files("carddoor_ansi").joinpath(f"{name}.ANS").read_bytes()


@pytest.fixture
def own_art(released_board):
    """Hangs a one-word piece under a name. The word is in a script that no screen uses."""
    folder = released_board.sysop.data_dir / "ansi"
    folder.mkdir(exist_ok=True)
    words = iter(["αΓπΣ", "σµτΦ", "ΘΩδφ", "ÇüéâÄ"])

    def hang(name):
        word = next(words)
        (folder / name).write_bytes(f"\x1b[0;37m{word}\r\n".encode("cp437"))
        return word

    yield hang
    shutil.rmtree(folder)


async def sees(call, word, pressing=""):
    call.send(pressing)
    await call.until(lambda: word in call.reply, word)


async def test_a_sysops_own_opening_menu_and_calendar(released_board, own_art):
    names = ("OPENING.ANS", "adopted.ans", "Main.Ans", "CALENDAR.ANS")
    opening, adopted, main, calendar = map(own_art, names)
    handle = released_board.unused_handles.pop()
    command = f"user edit {handle} --game tripeaks --games-left 0"
    await asyncio.to_thread(released_board.sysop.run, command)
    async with released_board.call(handle, **TERMINAL) as call:
        await sees(call, opening)
        await sees(call, adopted, " ")
        await sees(call, main, " ")
        await sees(call, calendar, "mt")


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("tripeaks", "HELP-TRIPEAKS.ANS"),
        ("backhouse", "HELP-BACKHOUSE.ANS"),
        ("backhouse", "HELP.ANS"),
    ],
)
async def test_a_game_goes_straight_to_its_table_and_its_own_help(
    released_board, own_art, game, name
):
    word = own_art(name)
    async with released_board.call("Keeper", game, **TERMINAL) as call:
        await call.until(lambda: set("♣♦♥♠") & set(call.reply), "a card")
        await sees(call, word, "h")
    await eventually(lambda: released_board.ask_sysop("who"))
