"""The forms that take a password, and the page that a sign-in link opens.

They are real forms, so that a password manager understands them. Each ends by giving the browser
a cookie and sending it back to where it was.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from aiohttp import hdrs, web
from markupsafe import Markup

from carddoor.app.accounts import credentials, joining
from carddoor.domain.accounts import accounts, browsers, passwords
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.transports.web import pages, places
from carddoor.transports.web.visitor import COOKIE, Visitor

COOKIE_DAYS = 400  # the longest that browsers allow

_NEEDS_HTTPS = (
    "A password is never sent over plain HTTP. The sysop must put this board behind a proxy that"
    " speaks HTTPS, list that proxy in [ssh] proxies, and set [web] public_url. Until then you can"
    " play as a guest, or sign in with the address that “ssh HOST link” prints."
)
# Most browsers also claim to be those that come after them here.
_PROGRAMS = {
    "Edg": "Edge",
    "Firefox|FxiOS": "Firefox",
    "Chrome|CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}

# It does the last of a form's work, in the transaction that signs in, and gives the account's id.
Entry = Callable[[Transaction], int]


class Form(NamedTuple):
    template: str
    title: str
    about: str
    take: Callable[[Visitor, Mapping[str, str]], Awaitable[Entry]]


async def answer(visitor: Visitor, form: Form) -> web.Response:
    request = visitor.request
    if not visitor.may_send_passwords:
        return pages.message(visitor, HTTPStatus.FORBIDDEN, "This needs HTTPS", _NEEDS_HTTPS)
    back = asked if places.ADDRESS.fullmatch(asked := request.query.get("back", "")) else ""
    typed, refusal = {}, ""
    try:
        if form is FORMS["password"]:
            typed["handle"] = (await signed_in(visitor)).handle
        if request.method == "POST":
            typed |= parse_qsl((await request.read()).decode(errors="replace"))
            return await _sign_in(visitor, await form.take(visitor, typed), back)
        if form is FORMS["join"]:
            await visitor.host.services.db.read(accounts.check_signup, visitor.address)
    except Refusal as error:
        refusal = str(error)
    content = pages.fill(
        visitor,
        form.template,
        refusal=refusal,
        handle=typed.get("handle", ""),
        shortest=passwords.SHORTEST,
        back=back,
        rules=await _rules(visitor) if form is FORMS["join"] else "",
    )
    status = HTTPStatus.BAD_REQUEST if refusal and request.method == "POST" else HTTPStatus.OK
    return pages.panel(visitor, form.title, form.about, content, status)


async def _rules(visitor: Visitor) -> Markup:
    found = [text for each in joining.BEFORE_JOINING for text in await each(visitor.host.services)]
    paragraphs = Markup().join(Markup("<p>{}</p>").format(text) for text in found)
    return paragraphs and Markup("<h2>The rules of this board</h2>") + paragraphs


async def follow_link(visitor: Visitor, token: str) -> web.Response:
    """Only the button uses the link up, since a chat that it is pasted into will fetch it."""
    try:
        if visitor.request.method == "POST":
            return await _sign_in(visitor, lambda tx: browsers.use_link(tx, token), "")
        owner = await visitor.host.services.db.read(browsers.link_owner, token)
    except Refusal as refusal:
        return pages.message(visitor, HTTPStatus.GONE, "This link cannot be used", str(refusal))
    about = "This browser will stay signed in, until you sign it out under Account."
    return pages.panel(visitor, f"Sign in as {owner.handle}", about, pages.fill(visitor, "link"))


async def _join(visitor: Visitor, typed: Mapping[str, str]) -> Entry:
    db, address, handle = visitor.host.services.db, visitor.address, typed.get("handle", "")
    await db.read(accounts.check_signup, address)
    await db.read(accounts.available, handle)
    hashed = await _new_password(visitor, typed)
    return lambda tx: accounts.sign_up(tx, handle, hashed, address).id


async def _by_password(visitor: Visitor, typed: Mapping[str, str]) -> Entry:
    checker, handle = visitor.host.services.password_checker, typed.get("handle", "").strip()
    if account_id := await checker.verify(visitor.address, handle, typed.get("password", "")):
        return lambda tx: account_id
    raise Refusal(joining.WRONG_PASSWORD)


async def _set_password(visitor: Visitor, typed: Mapping[str, str]) -> Entry:
    hashed = await _new_password(visitor, typed)
    return lambda tx: credentials.store_password(tx, _player(tx, visitor.token), hashed).id


async def _new_password(visitor: Visitor, typed: Mapping[str, str]) -> str:
    if (password := typed.get("password", "")) != typed.get("again", ""):
        raise Refusal("Those two passwords differ. Please type them again.")
    return await visitor.host.services.password_checker.hashed(visitor.address, password)


async def signed_in(visitor: Visitor) -> Player:
    return await visitor.host.services.db.read(_player, visitor.token)


def _player(tx: Transaction, token: str) -> Player:
    if browser := browsers.by_token(tx, token):
        return joining.let_in(tx, browser.account_id)
    raise Refusal("This browser is not signed in.")


async def _sign_in(visitor: Visitor, entry: Entry, back: str) -> web.Response:
    def sign_in(tx: Transaction) -> str:
        player = joining.let_in(tx, entry(tx))
        if before := browsers.by_token(tx, visitor.token):
            browsers.sign_out(tx, before)
        return browsers.sign_in(tx, player.id, _name_of(visitor.request))

    token = await visitor.host.services.db.write(sign_in)
    response = web.Response(status=HTTPStatus.SEE_OTHER, headers={"Location": visitor.root + back})
    public = urlsplit(visitor.settings.web.public_url)
    response.set_cookie(
        COOKIE,
        token,
        max_age=COOKIE_DAYS * 24 * 3600,
        path=f"{public.path}/" if public.netloc == visitor.request.host else "/",
        secure=visitor.is_https,
        httponly=True,
        samesite="Lax",  # so that a link from a chat opens as its player
    )
    return response


def _name_of(request: web.BaseRequest) -> str:
    """Returns a name such as "Safari on iPhone". None of what the browser sent is kept."""
    agent = request.headers.get(hdrs.USER_AGENT, "")
    program, system = (
        next((name for sign, name in known.items() if re.search(sign, agent)), "")
        for known in (_PROGRAMS, _SYSTEMS)
    )
    return " on ".join(filter(None, (program or "A browser", system)))


FORMS = {
    "join": Form("join", "Join", "Play for points, take on friends and keep your games.", _join),
    "sign-in": Form("sign_in", "Sign in", "Welcome back.", _by_password),
    "password": Form(
        "password", "Set a password", "This signs out your other browsers.", _set_password
    ),
}
