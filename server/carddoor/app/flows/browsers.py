"""The Account menu's entries for signing a browser in, and for signing one out."""

from functools import partial

from carddoor.app import remarks
from carddoor.app.accounts import links
from carddoor.app.flows.menus import browse, giving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Clipping, Menu
from carddoor.domain.accounts import browsers
from carddoor.domain.accounts.browsers import LINK_MINUTES, Browser


async def choices(ui: UI) -> list[Choice]:
    session, offered = ui.session, []
    if links.own_address(session.services, session.caller):
        offered.append(Choice("L", "Sign in a browser", partial(_show_link, ui), "by a link"))
    if own := await session.db.read(browsers.of_account, session.account_id or 0):
        count = f"{len(own)} signed in"
        offered.append(Choice("B", "Sign out a browser", partial(_pick, ui, own), count))
    return offered


async def _show_link(ui: UI) -> None:
    session = ui.session
    link = await links.sign_in_link(session.services, session.caller, session.account_id)
    about = f"Whoever opens this within {LINK_MINUTES} minutes is signed in as you. It works once."
    await ui.clipping(Clipping("Sign in a browser", about, [link]))


async def _pick(ui: UI, own: list[Browser]) -> None:
    session = ui.session

    def choice(browser: Browser) -> Choice:
        day = remarks.short_date(browser.used_at.astimezone(session.settings.zone).date())
        when = "this one" if browser.id == session.caller.browser_id else f"last used {day}"
        return Choice("", browser.name, giving(browser), when)

    menu = Menu("Sign out", "Account", list(map(choice, own)), "Sign out which?", numbered=True)
    if picked := await browse(ui, menu):
        await session.db.write(browsers.sign_out, picked)
        ui.say(f"{picked.name} is signed out.")
