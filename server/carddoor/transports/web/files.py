"""The client's files, as they are in `client/`, read and compressed once."""

import gzip
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

from aiohttp import hdrs, web

_KINDS = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

CLIENT = {
    each.name: each.read_bytes()
    for each in sorted(files(__package__).joinpath("client").iterdir(), key=lambda each: each.name)
    if PurePath(each.name).suffix in _KINDS
}
# The address changes whenever a file does, so a browser may keep them for ever.
FOLDER = f"static/{sha256(b''.join(CLIENT.values())).hexdigest()[:10]}"

_COMPRESSED = {name: gzip.compress(each) for name, each in CLIENT.items() if ".png" not in name}


def response(request: web.BaseRequest, name: str) -> web.Response:
    headers = {
        "Content-Type": _KINDS[PurePath(name).suffix],
        "Cache-Control": "public, max-age=31536000, immutable",
        "Vary": "Accept-Encoding",
    }
    if name in _COMPRESSED and "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        return web.Response(body=_COMPRESSED[name], headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=CLIENT[name], headers=headers)
