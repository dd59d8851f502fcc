"""Asks about the machine that a call comes from, when it is shared and when it is new.

Scripts count on text mode's prompts, so there each is said, and answered under Account.
"""

from dataclasses import replace
from functools import partial

from carddoor.app.accounts import credentials, joining
from carddoor.app.flows.menus import browse, giving
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu, Question

_IN_TEXT = "type A at the main menu, then"


async def ask_who(ui: UI) -> None:
    """Asks who is playing, when the key is one player's and the login name is another's."""
    session = ui.session
    if not (other := session.caller.called_as):
        return
    intro = f"You called as {other}, but this machine's key is {session.name}'s."
    if ui.is_text:
        ui.say(f"{intro} To sign in as {other}, {_IN_TEXT} S.")
        return
    choices = [
        Choice("G", f"Go on as {session.name}", giving(True)),
        Choice("P", f"Give {other}'s password", partial(_switch, ui, other)),
    ]
    with session.doing("Signing in"):
        await browse(ui, Menu("Who", "Welcome", choices, "Who is playing?", [intro]))
    session.caller = replace(session.caller, called_as=None)


async def _switch(ui: UI, handle: str) -> bool | None:
    enter = partial(joining.sign_in, ui.session, handle)
    intro = [f"Sign in as {handle}. This machine's key stays {ui.session.name}'s."]
    if await ui.ask(Question("Password", "Sign in", intro, enter, secret=True)) is None:
        return None
    ui.session.caller = replace(ui.session.caller, called_as=None)
    return True


async def offer_to_remember(ui: UI) -> None:
    """Offers to remember a key that the client tried before the caller gave a password."""
    session = ui.session
    if not (session.player and (key := session.caller.unproven_key)):
        return
    if ui.is_text:
        ui.say(f"To come in from this machine with no password, {_IN_TEXT} M.")
        return
    intro = [
        "You would need no password here again. Say no if others use this machine.",
        key.fingerprint,
    ]
    choices = [
        Choice("Y", "Yes, remember it", partial(_remember, ui)),
        Choice("N", "No, not this time", giving(False)),
    ]
    await browse(ui, Menu("Remember", "Welcome", choices, "Remember this machine's key?", intro))
    session.caller = replace(session.caller, unproven_key=None)


async def _remember(ui: UI) -> bool:
    session = ui.session
    await credentials.remember_key(session)
    session.caller = replace(session.caller, unproven_key=None)
    session.announce(f"Remembered. Next time: {session.caller.command_to_return(session.name)}")
    return True


def unanswered(ui: UI) -> list[Choice]:
    """Gives the Account menu a choice for each of the two questions that is still open."""
    caller, choices = ui.session.caller, []
    if other := caller.called_as:
        choices.append(Choice("S", f"Sign in as {other}", partial(_switch, ui, other)))
    if caller.unproven_key:
        choices.append(Choice("M", "Remember this machine's key", partial(_remember, ui)))
    return choices
