"""Feeds each parser damaged input: `python -m tests.fuzz SEED ROUNDS`. It prints what it finds.

It is a process of its own so that its memory can be capped, and it writes drop files where it runs.
"""

import resource
import signal
import sys
import traceback
from random import Random

import psutil

from tests.fuzz.parsers import PARSERS

MOST_SECONDS = 1.0  # of CPU, for one input
MOST_GROWTH = 128 * 2**20  # bytes, over the whole run
LONGEST = 40_000  # bytes of input, which is as much as a caller may send at once

_AWKWARD = [
    *(bytes([each]) for each in b"\0\r\n\t\x1a\x1b\x7f\x80\xf0\xfa\xff \"'\\[];:,.-+/#"),
    *(b"0", b"-1", b"65535", b"2147483648", b"9" * 20, b"9" * 5000, b"1e999", b"nan", b"inf"),
    *(b"\x1b[", b"\x1b[200~", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", rb"\ud800", b"--"),
    *(each.encode() for each in "²٣İß牌\u0301\u202e\u2028"),
    *(b"0001-01-01T00:00:00+23:59", b"9999-12-31T23:59:59-23:59", b"1999-99"),
]


def mutated(samples, random):
    data = random.choice(samples)
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        start = random.randint(0, len(data))
        stop = start + random.choice((0, 1, 1, 2, 4, 20))
        match random.randrange(12):
            case 0:
                new, stop = b"", len(data)
            case 1 | 2:
                new = random.randbytes(stop - start)
            case 3:
                new = data[start:stop] * random.choice((2, 3, 40, 40, 40, 2000))
            case 4:
                new = random.choice(samples)[random.randint(0, len(data)) :]
            case 5 | 6 | 7:  # a whole line or word
                gap = random.choice((b"\r\n", b" "))
                parts = data.split(gap)
                parts[random.randrange(len(parts))] = random.choice(_AWKWARD)
                new, start, stop = gap.join(parts), 0, len(data)
            case _:
                new = random.choice(_AWKWARD)
        data = (data[:start] + new + data[stop:])[:LONGEST]
    return data


def too_slow(*signalled):
    raise RuntimeError(f"One input took over {MOST_SECONDS} s.")


def faults(seed, rounds):
    """Yields the first fault of each parser that has one."""
    for name, (check, samples) in PARSERS.items():
        random = Random(f"{seed} {name}")
        for _ in range(rounds):
            data = mutated(samples, random)
            signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
            try:
                check(data, random)
            except Exception:
                signal.setitimer(signal.ITIMER_PROF, 0)
                yield f"{name}, given {data[:400]!r} ({len(data)} bytes):\n{traceback.format_exc()}"
                break
    signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    ceiling = psutil.Process().memory_info().vms + MOST_GROWTH
    resource.setrlimit(resource.RLIMIT_AS, (ceiling, ceiling))
    signal.signal(signal.SIGPROF, too_slow)
    found = list(faults(*map(int, sys.argv[1:])))
    sys.exit("\n".join(found) or None)
