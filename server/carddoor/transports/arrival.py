"""What a transport hands over when the whole process is for one call."""

import os
from collections.abc import Callable
from typing import NamedTuple

from carddoor.app.caller import Caller
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Size
from carddoor.transports.descriptors import Descriptors

STDIN, STDOUT = 0, 1


class Arrival(NamedTuple):
    caller: Caller
    connection: Connection
    descriptors: Descriptors
    measure: Callable[[], Size]  # the window, after a resize


def window_size() -> Size:
    return Size.believable(*(os.get_terminal_size(STDOUT) if os.isatty(STDOUT) else (0, 0)))
