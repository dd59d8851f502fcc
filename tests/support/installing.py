"""Card Door as pip installs it, away from the checkout. Nothing is downloaded."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
_OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def _pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *_OFFLINE], check=True)


def wheel(directory):
    _pip("wheel", CHECKOUT, "--wheel-dir", directory)
    [built] = directory.glob("*.whl")
    return built


def installed(source, site):
    """Returns the start of a command that runs a script with this installation."""
    _pip("install", source, "--target", site)
    # -S leaves .pth files unread. The libraries can be found, but not the editable checkout.
    paths = [str(site), *(path for path in sys.path if path.endswith("-packages"))]
    return ("env", f"PYTHONPATH={os.pathsep.join(paths)}", sys.executable, "-S")
