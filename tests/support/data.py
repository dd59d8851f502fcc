"""Public test files, which are kept beside the repository rather than in it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def data_path(*parts):
    """A file or folder of test data. Skips the calling test if it is absent."""
    path = DATA.joinpath(*parts)
    if not path.exists():
        pytest.skip(f"no test data at {path}")
    return path
