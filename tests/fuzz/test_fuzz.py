"""No damaged input makes a parser fail, hang or swell."""

import os
import secrets
import subprocess
import sys

import pytest

from tests.support.installing import CHECKOUT


def fuzz(directory, seed, rounds):
    command = [sys.executable, "-m", "tests.fuzz", str(seed), str(rounds)]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    result = subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, f"With the seed {seed}: {result.stderr}"


def test_briefly_with_a_fixed_seed(tmp_path):
    fuzz(tmp_path, 1, 200)


@pytest.mark.soak
def test_at_length_with_a_new_seed(tmp_path):
    fuzz(tmp_path, secrets.randbelow(10**9), 20_000)
