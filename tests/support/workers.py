"""Stand-ins for a worker. A new interpreter imports this, so it imports little."""

import os
import signal
import time
from pathlib import Path


def sticks(notes, pipe, state):
    """The first falls silent. Its heir goes on answering, but will not stop when asked."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    pipe.send("left by the first")
    Path(notes, state).write_text(str(os.getpid()))
    for _ in range(1200):
        time.sleep(0.05)
        if state == "left by the first":
            pipe.send(None)
