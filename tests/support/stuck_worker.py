"""A stand-in for a worker. A new interpreter imports this, so it imports little."""

import os
import signal
import time
from pathlib import Path
from types import SimpleNamespace


def sticks(notes, pipe, state):
    """The first falls silent. Its heir goes on answering, but will not stop when asked."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.alarm(60)  # so that it ends by itself if the test fails
    while True:
        pipe.recv()
        pipe.send(SimpleNamespace(state="left by the first", readings=[]))
        Path(notes, state).write_text(str(os.getpid()))
        if state == "new":
            time.sleep(60)
