"""The Account menu looks after a player's password, keys and browsers."""

from functools import partial

from carddoor.app import remarks
from carddoor.app.accounts import credentials, links
from carddoor.app.flows import machines
from carddoor.app.flows.joining import new_password
from carddoor.app.flows.menus import MenuEntry, browse, giving, offered
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Clipping, Menu, Question
from carddoor.domain.accounts import browsers
from carddoor.domain.accounts.browsers import LINK_MINUTES, Browser
from carddoor.domain.accounts.keys import LONGEST_LINE, Key
from carddoor.errors import Refusal
from carddoor.hooks import CallHook
from carddoor.plaintext import plural

_LONGEST_BLOCK = 200  # lines of a pasted key

ACCOUNT_MENU = CallHook[MenuEntry]()


async def manage(ui: UI) -> None:
    session = ui.session

    async def menu() -> Menu:
        keys = await credentials.list_keys(session)
        password = "a password" if session.player and session.player.has_password else "no password"
        intro = [f"You are {session.name}, with {password} and {plural(len(keys), 'key')}."]
        if command := session.caller.command_to_return(session.name):
            intro.append(f"Come back with: {command}")
        choices = [
            Choice("P", "Set a password", partial(_set_password, ui)),
            Choice("K", "List your keys", partial(_list_keys, ui, keys), only="text"),
            Choice("A", "Add a key", partial(_add_key, ui), only="text"),
            Choice("R", "Remove a key", partial(_pick_key, ui, keys), only="text"),
            Choice("K", "Add a key", partial(_add_key, ui), "paste a public key", only="screen"),
            *await _browser_choices(ui),
            *machines.unanswered(ui),
            *await offered(ui, ACCOUNT_MENU),
            *(_removal(ui, number, key) for number, key in enumerate(keys, 1)),
        ]
        return Menu("Account", "Account", choices, session.name, intro, repeats=True)

    await browse(ui, menu)


async def _set_password(ui: UI) -> None:
    if ui.session.connection.signal("form", "password"):
        return
    if password := await new_password(ui, "Account", "It lets you in from any machine."):
        await credentials.set_password(ui.session, password)
        ui.say("Your password is set.")


async def _add_key(ui: UI) -> None:
    async def add(pasted: str) -> None:
        if pasted.strip():
            await credentials.add_key(ui.session, pasted)
            ui.say("The key is added.")

    intro = ["Paste a public key, such as ~/.ssh/id_ed25519.pub. Never a private one."]
    await ui.ask(Question("Key", "Account", intro, add, False, LONGEST_LINE + 1, _is_whole_key))


def _is_whole_key(pasted: str) -> bool:
    """Says whether a paste is complete. PuTTY's keys, and private ones, take several lines."""
    lines = [line.strip() for line in pasted.split("\n")]
    is_block = lines[0].startswith("----") and "BEGIN " in lines[0]
    return not (is_block and lines[-1] and "END " not in lines[-1] and len(lines) < _LONGEST_BLOCK)


def _described(key: Key) -> str:
    return ", ".join(filter(None, (key.comment, key.algorithm, key.fingerprint)))


async def _list_keys(ui: UI, keys: list[Key]) -> None:
    for line in [f"{_described(key)}." for key in keys] or ["You have no keys."]:
        ui.say(line)


async def _pick_key(ui: UI, keys: list[Key]) -> None:
    if not keys:
        raise Refusal("You have no keys.")
    choices = [Choice("", _described(key), partial(_remove, ui, key)) for key in keys]
    await browse(ui, Menu("Remove key", "Account", choices, numbered=True))


def _removal(ui: UI, number: int, key: Key) -> Choice:
    """Gives the full screen's choice to remove a key. It is one keystroke, so it asks first."""

    async def confirm() -> None:
        answers = [
            Choice("Y", "Yes, remove it", giving(True)),
            Choice("N", "No, keep it", giving(False)),
        ]
        if await browse(
            ui, Menu("Sure", "Account", answers, "Remove this key?", [_described(key)])
        ):
            await _remove(ui, key)

    label = f"Remove key {key.comment or key.algorithm}"
    digit = str(number) if number < 10 else ""
    return Choice(digit, label, confirm, key.fingerprint[:19], only="screen")


async def _remove(ui: UI, key: Key) -> None:
    await credentials.remove_key(ui.session, key)
    ui.say("The key is removed.")


async def _browser_choices(ui: UI) -> list[Choice]:
    session, offered = ui.session, []
    if links.own_address(session.services, session.caller):
        offered.append(Choice("L", "Sign in a browser", partial(_show_link, ui), "by a link"))
    if own := await session.db.read(browsers.of_account, session.account_id or 0):
        count = f"{len(own)} signed in"
        offered.append(Choice("B", "Sign out a browser", partial(_pick_browser, ui, own), count))
    return offered


async def _show_link(ui: UI) -> None:
    session = ui.session
    link = await links.sign_in_link(session.services, session.caller, session.account_id)
    about = f"Whoever opens this within {LINK_MINUTES} minutes is signed in as you. It works once."
    await ui.clipping(Clipping("Sign in a browser", about, [link]))


async def _pick_browser(ui: UI, own: list[Browser]) -> None:
    session = ui.session

    def choice(browser: Browser) -> Choice:
        day = remarks.short_date(browser.used_at.astimezone(session.settings.zone).date())
        when = "this one" if browser.id == session.caller.browser_id else f"last used {day}"
        return Choice("", browser.name, giving(browser), when)

    menu = Menu("Sign out", "Account", list(map(choice, own)), "Sign out which?", numbered=True)
    if picked := await browse(ui, menu):
        await session.db.write(browsers.sign_out, picked)
        ui.say(f"{picked.name} is signed out.")
