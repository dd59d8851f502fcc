"""One line an event."""

import logging


def log_to(handler: logging.Handler) -> None:
    line = "%(asctime)s %(levelname)s %(message)s"
    logging.basicConfig(format=line, datefmt="%Y-%m-%d %H:%M:%S", handlers=[handler], force=True)
    logging.getLogger("carddoor").setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a full disk must not turn each line into a traceback
