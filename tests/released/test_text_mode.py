"""Text mode's prompts and keys, by the transcripts in `data/text-mode.txt`.

Each prompt must come exactly as written and in its place, and each call must end by itself after
its last line: so nothing reads a line more or a line fewer. The sentences between may change.
"""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.released.programs import DATA, lost
from tests.released.serving import TERMINAL, eventually, new_key, public

NONSENSE = "zzz"
# `ssh -t HOST text`, `ssh HOST text` and `ssh -T HOST`
WAYS = {"terminal": ("text", TERMINAL), "plain": ("text", {}), "bare": ("", {})}
USUAL_WAYS = ["terminal", "bare"]


def transcripts():
    text = re.sub(r"(?m)^#.*\n", "", (DATA / "text-mode.txt").read_text(encoding="utf-8"))
    for block in text.split("\n== ")[1:]:
        title, _, calls = block.partition("\n")
        title, _, ways = title.partition(": ")
        for way in ways.split(", ") if ways else USUAL_WAYS:
            yield pytest.param(calls, way, id=f"{title}, {way}")


class Visitor:
    """One person, with an account that nobody has used, going through a transcript."""

    def __init__(self, board, way):
        self.board, (self.command, self.terminal) = board, WAYS[way]
        self.handle, self.other_key = board.unused_handles.pop(), new_key()
        self.words = {
            "handle": self.handle,
            "new": f"New{self.handle}",
            "today": board.today,
            "first": board.today.replace(day=1),
            "key": public(self.other_key),
            "key block": self.other_key.export_public_key("rfc4716").decode().strip(),
            "space": " ",
            "tab": "\t",
        }
        self.refusals = {}  # by prompt: the reply to nonsense

    def fill(self, text):
        return re.sub(r"<([a-z ]+)>", lambda name: str(self.words[name[1]]), text.strip())

    async def follow(self, transcript):
        for block in re.split(r"(?m)^call ", transcript)[1:]:
            heading, *lines = block.strip().splitlines()
            async with self.call(heading) as call:
                await self.converse(call, lines)

    def call(self, heading):
        who, _, game = heading.partition(" to ")
        login, _, password = self.fill(who).partition(" with password")
        key = None
        if login.endswith(" with the other key"):
            login, key = login.removesuffix(" with the other key"), self.other_key
        command = f"{self.command} {game}".strip() or None
        password = password.strip() if "password" in who else None
        return self.board.call(login, command, key, password, **self.terminal)

    async def converse(self, call, lines):
        facts, checks, last = [], [], None
        for line in filter(None, lines):
            if line.startswith(" "):
                facts += map(self.fill, line.split("|"))
            elif line.startswith("$ "):
                await asyncio.to_thread(self.board.sysop.run, self.fill(line[2:]))
            elif line.startswith("= "):
                checks.append(line[2:].split(" ", 1))
            else:
                prompt, _, keys = line.partition(":")
                *ahead, typed = map(self.fill, keys.split("|"))
                await call.asks(prompt, *facts)
                self.check_taken(last, call.reply.rpartition("\n")[0])
                for key, reply in zip(ahead, await type_ahead(call, prompt, ahead), strict=False):
                    self.check_taken((prompt, key), reply)
                facts, last = [], (prompt, typed)
                if typed == "...":
                    await play_out(call)
                else:
                    call.type(typed)
        await call.ends(*facts)
        for subject, expected in checks:
            await self.check_stored(subject, json.loads(self.fill(expected)))

    def check_taken(self, step, reply):
        """Where a key only leads back to its prompt, this tells that it was understood."""
        reply = reply.partition("\n")[2]  # less the echo
        if step and step[1] in (NONSENSE, "99"):
            self.refusals[step[0]] = reply
        elif step:
            assert reply != self.refusals.get(step[0]), f"{step} was not understood"

    async def check_stored(self, subject, expected):
        async def faults():
            if subject == "options":
                with closing(sqlite3.connect(self.board.sysop.database)) as database:
                    query = "SELECT preferences FROM account WHERE handle = ?"
                    return lost(
                        expected, json.loads(*database.execute(query, [self.handle]).fetchone())
                    )
            if subject == "games":
                return lost(expected, await self.board.ask_sysop(f"game list --user {self.handle}"))
            return lost(expected, await self.board.ask_sysop(f"user show {self.fill(subject)}"))

        await eventually(faults)


async def type_ahead(call, prompt, lines):
    """The replies to lines that each lead back to this prompt. One by one would be much slower."""
    if lines:
        call.type("\n".join(lines))
        await call.until(
            lambda: call.reply.count(f"\n{prompt}: ") >= len(lines), f"{prompt!r} after {lines}"
        )
    return call.reply.split(f"\n{prompt}: ")


async def play_out(call):
    """Finish any game of TriPeaks without reading it: empty the stock, then try every rank."""
    lines = [""] * 23
    for _ in range(29):  # each round but the last plays a card
        call.type("\n".join(lines))
        count = len(lines)
        await call.until(
            lambda count=count: len(re.findall(r"\n(?:Move|Next): ", call.reply)) >= count,
            "Move or Next",
        )
        if call.reply.endswith("Next: "):
            break
        lines = [f"{rank} 1" for rank in "A23456789TJQK"]


@pytest.mark.parametrize(("transcript", "way"), list(transcripts()))
async def test_transcript(released_board, transcript, way):
    await Visitor(released_board, way).follow(transcript)


@pytest.mark.parametrize("way", USUAL_WAYS)
async def test_who_is_on_and_watching(released_board, way):
    board, (command, terminal) = released_board, WAYS[way]
    handle = board.unused_handles.pop()
    await eventually(lambda: board.ask_sysop("who"))
    async with board.call("guest", command or None, **terminal) as watcher:
        await watcher.asks("Menu")
        watcher.type("w")  # with nobody else on, there is nothing to ask
        await watcher.asks("Menu")
        async with board.call(handle, "text") as player:
            for prompt, typed in (("Menu", "l"), ("Which game", "t"), ("Move", "6")):
                await player.asks(prompt)
                player.type(typed)
            [node] = [
                each["node"] for each in await board.ask_sysop("who") if each["user"] == handle
            ]
            for leave in ("", "x", "q"):
                for typed, prompt, *facts in (
                    ("w", "Watch node", handle),
                    (NONSENSE, "Watch node"),
                    ("m", "Watch node"),
                    (leave, "Menu"),
                ):
                    watcher.type(typed)
                    await watcher.asks(prompt, *facts)
            for typed, prompt, *facts in (
                ("w", "Watch node"),
                (node, "Watching", "Six of clubs"),
                (NONSENSE, "Watching"),
                ("r", "Watching", "Queen of hearts"),
            ):
                watcher.type(typed)
                await watcher.asks(prompt, *facts)
            watcher.send("")
            player.type("7")
            await watcher.asks("Watching", "Seven of diamonds")
            watcher.type("")
            await watcher.asks("Menu")
            watcher.type("q")
            await watcher.ends()


async def test_a_message_is_said_at_once_and_reads_no_line(released_board):
    async with released_board.call("guest", "text") as call:
        await call.asks("Menu")
        await asyncio.to_thread(released_board.sysop.run, "message Back in a minute")
        await call.asks("Menu", "Back in a minute")
        call.type("q")
        await call.ends()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_a_script_is_piped_in_whole_and_its_game_is_kept(released_board, newline):
    handle = released_board.unused_handles.pop()
    script = newline.join(["", "R", "+", "draw"])  # the last line needs no ending
    done = await released_board.run("backhouse", handle, input=script)
    assert done.exit_status == 0
    assert re.findall(r"(?m)^.*: $", done.stdout) == ["Move: "] * 5  # and nothing is echoed
    assert not {"\r", "\x1b"} & set(done.stdout)

    async def faults():
        kept = [{"game": "backhouse", "moves": ["d"] * 3, "finished": False}]
        return lost(kept, await released_board.ask_sysop(f"game list --user {handle}"))

    await eventually(faults)


async def test_options_lead_to_text_mode_on_every_call_and_back_to_the_full_screen(released_board):
    handle = released_board.unused_handles.pop()
    assert (await released_board.run("text", handle, input="o\nt\n\nq\n")).exit_status == 0
    async with released_board.call(handle, **TERMINAL) as call:
        await call.asks("Menu")
        call.type("o")
        await call.asks("Options")
        assert "\x1b" not in call.reply
        call.type("f")
        await call.until(lambda: "\x1b[" in call.reply, "the full screen")


@pytest.mark.slow
async def test_an_unknown_terminal_is_asked_about_ansi(released_board):
    question = "Can your terminal show ANSI colour? (Y)es, (N)o, or (T)ext mode"
    for answer in "tyn":
        async with released_board.call("guest", term_type="dumb", term_size=(80, 24)) as call:
            await call.asks(question)
            call.type(answer)
            if answer == "y":
                await call.until(lambda: "\x1b[" in call.reply, "the full screen")
            else:
                await (call.asks("Menu") if answer == "t" else call.ends())
