"""Runs a program with its event loop timed: `python -m tests.bench.pauses SCRIPT ARGUMENTS`.

A pause is one callback or one collection, in which no other key can be read. It is measured in the
CPU time of all the process's threads, which leaves out whatever else the machine was doing.
SIGUSR1 prints the longest since the last.
"""

import asyncio
import gc
import json
import runpy
import signal
import sys
from time import process_time

longest = {}  # seconds, by kind
_run, _collecting_since = asyncio.Handle._run, 0.0


def _note(kind, since):
    if (took := process_time() - since) > longest.get(kind, 0):
        longest[kind] = took


def _timed_run(handle):
    since = process_time()
    _run(handle)
    _note("callback", since)


def _time_collection(phase, info):
    global _collecting_since
    if phase == "start":
        _collecting_since = process_time()
    else:
        _note("collection", _collecting_since)


def _report(*signalled):
    print("Longest:", json.dumps(longest), flush=True)
    longest.clear()


if __name__ == "__main__":
    asyncio.Handle._run = _timed_run
    gc.callbacks.append(_time_collection)
    signal.signal(signal.SIGUSR1, _report)
    sys.argv = sys.argv[1:]
    runpy.run_path(sys.argv[0], run_name="__main__")
