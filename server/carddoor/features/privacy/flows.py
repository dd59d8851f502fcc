"""Exporting one's data and deleting one's account, under Account and after `ssh HOST`."""

import re

from carddoor.app import exporting
from carddoor.app.call_end import CallEnd
from carddoor.app.caller import Caller
from carddoor.app.flows.menus import browse, giving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu, Question
from carddoor.app.services import Services
from carddoor.domain.accounts import handles
from carddoor.errors import Refusal
from carddoor.features.privacy import rules
from carddoor.terminal.connection import Connection
from carddoor.terminal.console import Console
from carddoor.ui.either import in_either_mode
from carddoor.ui.screen.page import Display
from carddoor.ui.text.dialogue import Dialogue

DELETED = CallEnd("account deleted", "Your account is deleted. Thank you for playing.")
_ABOUT = "It is all that the board holds on you, as JSON, except for cards that are still sealed."
_LOSSES = (
    "This deletes your account for good, with your games, scores, badges, calls and words.",
    "A duel that you are playing is lost, and those who beat you keep their ratings.",
)


async def send_export(services: Services, caller: Caller, connection: Connection) -> list[str]:
    await _send(connection, await exporting.export(services, caller.account_id))
    return []


async def _send(connection: Connection, export: str) -> None:
    if connection.profile.via_bbs:  # A BBS would obey these as its own codes. All are in strings.
        export = re.sub("[|@%]", lambda sign: f"\\u{ord(sign[0]):04x}", export)
    newline = "\r\n" if connection.is_terminal else "\n"
    await connection.write_all(export.replace("\n", newline).encode())


async def export(ui: UI) -> None:
    session = ui.session
    if session.connection.signal("form", "export"):  # A browser saves it as a file.
        return
    advice = "Turn on your terminal's capture or log first, since it is printed here."
    if not session.caller.dials and (command := session.caller.command_to_return(session.name)):
        advice = f"To save it as a file: {command} export > cards.json"
    choices = [Choice("P", "Print it here", giving(True))]
    if await browse(ui, Menu("Export", "Account", choices, "Export your data", [_ABOUT, advice])):
        await _print(ui, await exporting.export(session.services, session.account_id))


async def _print_on_screen(display: Display, export: str) -> None:
    connection = display.session.connection
    with display.stage.set_aside(), Console(connection) as console:
        await _send(connection, export)
        await console.ask("That is all. Press Enter to go back. ")


async def _print_in_text(dialogue: Dialogue, export: str) -> None:
    await _send(dialogue.session.connection, export)


_print = in_either_mode(_print_on_screen, _print_in_text)


async def delete_account(ui: UI) -> None:
    """A player with no password has proved who they are by their key, BBS or sign-in link."""
    session = ui.session
    if not (player := session.player):
        return
    await session.db.read(rules.check_may_leave, player.id)

    async def check_password(typed: str) -> None:
        checker, address = session.services.password_checker, session.caller.origin.address
        if await checker.verify(address, player.handle, typed) != player.id:
            raise Refusal("That is not your password. Nothing was deleted.")

    async def check_handle(typed: str) -> None:
        if handles.key(typed) != handles.key(player.handle):
            raise Refusal("That is not your handle. Nothing was deleted.")

    last = f"To delete it, type your handle: {player.handle}"
    questions = [Question("Your handle", "Delete account", [*_LOSSES, last], check_handle)]
    if player.has_password:
        intro = ["Give your password, and the account is deleted."]
        questions.append(Question("Password", "Delete account", intro, check_password, secret=True))
    for question in questions:
        if not await ui.ask(question):
            return
    session.player = None  # Otherwise this call could first hear that the sysop had deleted it.
    try:
        await session.db.write(rules.delete_own, player.id)
    except Refusal:
        session.player = player
        raise
    session.end(DELETED)
