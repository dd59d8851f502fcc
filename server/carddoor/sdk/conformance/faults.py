"""Reports which part of a game is at fault. It avoids `assert`, which `python -O` would drop."""

from collections.abc import Iterator
from contextlib import contextmanager


def require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


@contextmanager
def blaming(part: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        kind = "" if isinstance(error, AssertionError) else f"{type(error).__name__}: "
        raise AssertionError(f"In {part}: {kind}{error}") from error
