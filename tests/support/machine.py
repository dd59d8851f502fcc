"""Choices that keep a test from depending on the real time of day or on what else is running."""

import socket
from contextlib import suppress
from datetime import datetime
from functools import cache
from random import SystemRandom
from zoneinfo import ZoneInfo


@cache
def quiet_zone():
    """Names a zone where midnight is hours away, and where it is not the 1st of a month."""
    zones = [f"Etc/GMT{hours:+}" for hours in range(-14, 13)]
    times = {zone: datetime.now(ZoneInfo(zone)) for zone in zones}
    usable = [zone for zone, now in times.items() if now.day != 1 and now.hour < 22]
    return min(usable, key=lambda zone: abs(times[zone].hour - 12))


def unused_port():
    """Finds one below those that the kernel hands out, so that no other test's socket takes it."""
    for port in SystemRandom().sample(range(20_000, 32_000), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")
