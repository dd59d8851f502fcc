"""A guest who draws a card and takes it back, ten times a second, timing each answer.

It is a process of its own, so that the work of being a bad caller is not counted as the server's.
Each line of input makes it print, as JSON, the seconds that each key has taken since the last.
"""

import asyncio
import itertools
import json
import sys
import time

import asyncssh


async def play(process, waits):
    for key in itertools.cycle([b"\r", b"u"]):
        pressed = time.perf_counter()
        process.stdin.write(key)
        assert await process.stdout.read(65536), "the bystander was cut off"
        waits.append(time.perf_counter() - pressed)
        await asyncio.sleep(0.1)


async def main(port):
    anonymous = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    async with asyncssh.connect(
        "127.0.0.1", port, username="guest", local_addr=("127.0.0.9", 0), **anonymous
    ) as connection:
        process = await connection.create_process(
            "tripeaks", term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        await process.stdout.readuntil(b"\x1b[2J")
        await process.stdout.read(65536)  # the rest of the table
        waits = []
        playing = asyncio.create_task(play(process, waits))
        while await asyncio.to_thread(sys.stdin.readline):
            count = len(waits)
            while len(waits) == count and not playing.done():  # a key that is stuck counts too
                await asyncio.sleep(0.01)
            if playing.done():
                playing.result()
            print(json.dumps(waits), flush=True)
            waits.clear()
        playing.cancel()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
