"""Running the health check that deploy/ ships."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

DEPLOY = Path(__file__).parents[2] / "deploy"


async def health_check(port):
    """The Dockerfile's own command, on this port."""
    listed = re.search(r"^HEALTHCHECK .* CMD (.*)", (DEPLOY / "Dockerfile").read_text(), re.M)[1]
    _, script, _ = json.loads(listed)
    command = [sys.executable, DEPLOY / Path(script).name, str(port)]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
