"""A player's password and keys."""

from functools import partial

from carddoor.app.accounts import credentials
from carddoor.app.flows import browsers, machines
from carddoor.app.flows.joining import new_password
from carddoor.app.flows.menus import MenuEntry, browse, giving, offered
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu, Question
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
            *await browsers.choices(ui),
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
    """PuTTY saves a block of lines, and a private key pasted by mistake is one too."""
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
    """One key on the full screen, so it is asked about."""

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
