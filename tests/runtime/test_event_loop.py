"""A rush of keys does not make the loop's turns long, and is still read in order."""

import asyncio
import signal
import socket
import sys
from contextlib import ExitStack

import pytest

from carddoor.runtime.event_loop import SOCKETS_A_TURN, new_loop, on_signals
from tests.support.terminals import eventually


@pytest.mark.skipif(sys.platform != "linux", reason="epoll")
def test_a_turn_reads_a_few_sockets_and_those_that_never_fall_silent_do_not_keep_out_the_rest():
    async def rush(stack):
        loop, read, turns = asyncio.get_running_loop(), [], []
        for number in range(5 * SOCKETS_A_TURN):
            ours, theirs = map(stack.enter_context, socket.socketpair())
            loop.add_reader(ours, read.append, number)  # which leaves it ready
            stack.callback(loop.remove_reader, ours)
            theirs.send(b"k")
        for _ in range(11):
            await asyncio.sleep(0)
            turns.append(len(read))
        return read, turns

    with asyncio.Runner(loop_factory=new_loop) as runner, ExitStack() as stack:
        read, turns = runner.run(rush(stack))
    assert turns == [SOCKETS_A_TURN * count for count in range(11)]
    assert read[: turns[-1]] == [*range(5 * SOCKETS_A_TURN)] * 2


async def test_a_signal_is_heard_though_threads_have_filled_the_loops_pipe():
    loop, heard = asyncio.get_running_loop(), asyncio.Event()
    with on_signals([signal.SIGUSR1], heard.set):
        for _ in range(10_000):
            loop.call_soon_threadsafe(int)
        signal.raise_signal(signal.SIGUSR1)
        await eventually(heard.is_set)
    assert signal.getsignal(signal.SIGUSR1) is signal.SIG_DFL
