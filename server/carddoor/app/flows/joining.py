"""Leads a newcomer from their first question to an account, new or old."""

from collections.abc import Awaitable, Callable
from functools import partial

from carddoor.app.accounts import joining
from carddoor.app.port import UI
from carddoor.app.requests import HandleQuestion, Instead, Question
from carddoor.domain.accounts import accounts, passwords
from carddoor.domain.transaction import Transaction
from carddoor.hooks import CallHook

# Each answer is run when a newcomer has chosen a handle, before their account is made.
SIGNING_UP = CallHook[Callable[[UI], Awaitable[None]]]()


async def join(ui: UI) -> None:
    """Asks until the caller has signed up, signed in, or chosen to be a guest."""
    session, offer, is_open = ui.session, "", False
    address = session.caller.origin.address

    def first_offer(tx: Transaction) -> str:
        nonlocal is_open
        accounts.check_signup(tx, address)
        is_open = True
        login = session.caller.login
        return accounts.available(tx, login) if joining.has_own_login(session) else ""

    async def check(typed: str) -> str:
        nonlocal offer
        offer = ""  # should this one be refused, Enter must not take the last
        offer = await session.db.read(accounts.for_newcomer, typed, address)
        return offer

    if session.connection.signal("form", "join"):  # a password manager can fill that one in
        return
    with session.doing("Signing up"):
        with ui.refusals():
            offer = await session.db.read(first_offer)
        while not session.player:
            answer = await ui.ask_handle(HandleQuestion(offer, check, is_open))
            if answer is Instead.GUEST:
                break
            with ui.refusals():
                await (_sign_in(ui) if answer is Instead.SIGN_IN else _sign_up(ui, answer))
    session.is_newcomer = False


async def _sign_up(ui: UI, handle: str) -> None:
    for step in SIGNING_UP:
        await step(ui)
    if not joining.needs_password(ui.session):
        await joining.sign_up(ui.session, handle, None)
    elif password := await new_password(ui, "Welcome", f"You will be {handle}."):
        await joining.sign_up(ui.session, handle, password)


async def new_password(ui: UI, title: str, preface: str) -> str | None:
    intro = [f"{preface} Choose a password of {passwords.SHORTEST} characters or more."]
    while password := await ui.ask(Question("New password", title, intro, secret=True)):
        with ui.refusals():
            passwords.check(password)
            if password == await ui.ask(Question("The same again", title, secret=True)):
                return password
            ui.refuse("Those two differ. Please start again.")
    return None


async def _sign_in(ui: UI) -> None:
    adds_key = "" if joining.needs_password(ui.session) else " This machine's key will be added."
    intro = f"Sign in with your handle and password.{adds_key}"
    if handle := (await ui.ask(Question("Your handle", "Sign in", [intro])) or "").strip():
        advice = "No password? Set one under Account, from a machine that you have used before."
        enter = partial(joining.sign_in, ui.session, handle)
        await ui.ask(Question("Password", "Sign in", [advice], enter, secret=True))
