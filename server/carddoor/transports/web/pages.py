"""Pages, made of the templates in `templates/`. Whatever is put into one is escaped first."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files as package_files

from aiohttp import web
from markupsafe import Markup

from carddoor.config.settings import Settings
from carddoor.reports.bulletin import compose
from carddoor.reports.formats import render
from carddoor.terminal import colours
from carddoor.terminal.profile import FULL, Profile
from carddoor.transports.web import files
from carddoor.transports.web.visitor import Visitor
from carddoor.ui.screen.themes import Taste, look_for

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{theme}'; img-src 'self';"
    " connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'"
)
_BULLETIN_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@cache
def _template(name: str) -> Markup:
    return Markup(package_files(__package__).joinpath(f"templates/{name}.html").read_text("utf-8"))


def fill(visitor: Visitor, template: str, **values: object) -> Markup:
    """Every template may also use the board's name, and the ways to its front page and files."""
    board, root = visitor.settings.board_name, visitor.root
    shared = {"board": board, "root": root, "static": root + files.FOLDER, "fan": _template("fan")}
    return _template(template).format(**shared, **values)


def page(
    visitor: Visitor, title: str, description: str, body: Markup, status: int = HTTPStatus.OK
) -> web.Response:
    """The title and description are also what a chat shows of a link."""
    settings = visitor.settings
    theme = f":root{{{';'.join(f'--{name}:{rgb}' for name, rgb in _colours(settings).items())}}}"
    html = fill(
        visitor,
        "page",
        title=title,
        tab=" · ".join(dict.fromkeys((title, settings.board_name))),
        description=description,
        picture=f"{settings.web.public_url or visitor.origin}/{files.FOLDER}/icon.png",
        theme=theme,
        body=body,
    )
    policy = _POLICY.format(theme=b64encode(sha256(theme.encode()).digest()).decode())
    headers = {"Content-Security-Policy": policy}
    return web.Response(status=status, text=str(html), content_type="text/html", headers=headers)


def panel(
    visitor: Visitor, title: str, words: str, content: Markup, status: int = HTTPStatus.OK
) -> web.Response:
    body = fill(visitor, "panel", title=title, words=words, content=content)
    return page(visitor, title, words, body, status)


def message(visitor: Visitor, status: int, title: str, words: str) -> web.Response:
    return panel(visitor, title, words, fill(visitor, "onward"), status)


def manifest(visitor: Visitor) -> web.Response:
    """Describes the board to a phone that is to put it on its home screen."""
    name = visitor.settings.board_name
    icon = {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    described = {
        "name": name,
        "short_name": name,
        "start_url": visitor.root,
        "scope": visitor.root,
        "display": "standalone",
        "background_color": _colours(visitor.settings)["table"],
        "theme_color": "#121212",
        "icons": [icon],
    }
    return web.json_response(described, content_type="application/manifest+json")


async def scores(visitor: Visitor) -> web.Response:
    html = render(await visitor.host.services.db.read(compose, "all"), "html")
    headers = {"Content-Security-Policy": _BULLETIN_POLICY}
    return web.Response(body=html, content_type="text/html", charset="utf-8", headers=headers)


def _colours(settings: Settings) -> dict[str, str]:
    look = look_for(settings.theme, Profile.of_term("xterm-256color"), FULL, Taste())
    palette = look.cards.palette
    numbers = {
        "table": palette.table,
        "face": palette.card_face,
        "red": palette.red_suits,
        "black": palette.black_suits,
    }
    return {name: f"#{bytes(colours.rgb(number)).hex()}" for name, number in numbers.items()}
