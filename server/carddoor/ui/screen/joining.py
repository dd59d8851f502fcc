"""A newcomer's first question, and the way from it to an account, new or old."""

from carddoor.app import joining
from carddoor.domain.accounts import passwords
from carddoor.errors import Refusal
from carddoor.sdk.widgets import Hint, Note
from carddoor.ui.screen.page import Room
from carddoor.ui.screen.prompt import Prompt, Unanswered

_TITLE = "Welcome"


async def join(room: Room) -> None:
    """Ends with the caller signed up, signed in, or content to be a guest."""
    session = room.session
    offer, objection = await _offer(room)
    with session.doing("Signing up"):
        while session.player is None:
            handle = await room.show(_ask_for_handle(room, offer, objection))
            objection = None
            if handle is Unanswered.BACK:
                break
            try:
                if handle is Unanswered.OTHERWISE:
                    await _sign_in(room)
                elif not joining.needs_password(session):
                    await joining.sign_up(session, handle, None)
                elif password := await choose_password(room, _TITLE, f"You will be {handle}."):
                    await joining.sign_up(session, handle, password)
            except Refusal as refusal:
                objection = Note(str(refusal), "warning")
    session.is_newcomer = False


async def _offer(room: Room) -> tuple[str, Note | None]:
    session = room.session
    try:
        await joining.check_open(session)
        if not joining.has_own_login(session):
            return "", None
        return await joining.check_handle(session, session.caller.login), None
    except Refusal as refusal:
        return "", Note(str(refusal), "warning")


def _ask_for_handle(room: Room, offer: str, note: Note | None) -> Prompt[str]:
    async def accept(text: str) -> str:
        await joining.check_open(room.session)
        return await joining.check_handle(room.session, text)

    has_key = not joining.needs_password(room.session)
    intro = [
        f"Welcome to {room.session.settings.board_name}. Your handle is your name on the score"
        " tables." + (" Your SSH key will let you back in, with no password." if has_key else ""),
        "Press Enter to take this one, or type another."
        if offer
        else "Choose one: 2-20 characters.",
        "Played here before? Press Tab.",
    ]
    guest = Hint("Esc", "play as a guest")
    return Prompt(
        room,
        _TITLE,
        "Handle",
        accept,
        intro=intro,
        offer=offer,
        longest=40,
        otherwise="I have an account",
        back=guest,
        note=note,
    )


async def choose_password(room: Room, title: str, preface: str) -> str | None:
    async def first(text: str) -> str:
        passwords.check(text)
        return text

    async def second(text: str) -> str:
        return text

    intro, note = [f"{preface} Choose a password of {passwords.SHORTEST} characters or more."], None
    while True:
        chosen = await room.show(
            Prompt(room, title, "Password", first, intro=intro, secret=True, note=note)
        )
        if isinstance(chosen, Unanswered):
            return None
        again = await room.show(
            Prompt(room, title, "Password again", second, intro=intro, secret=True)
        )
        if again == chosen:
            return chosen
        note = None if again is Unanswered.BACK else Note("The two did not match.", "warning")


async def _sign_in(room: Room) -> None:
    async def named(text: str) -> str:
        if not text.strip():
            raise Refusal("Type the handle that you play under.")
        return text

    adds_key = "" if joining.needs_password(room.session) else " This machine's key will be added."
    intro = [f"Sign in with your handle and password.{adds_key}"]
    handle = await room.show(Prompt(room, "Sign in", "Your handle", named, intro=intro))
    if not isinstance(handle, Unanswered):

        async def enter(password: str) -> None:
            await joining.sign_in(room.session, handle, password)

        intro.append(
            "No password? Set one under Account, from a machine that you have used before."
        )
        await room.show(Prompt(room, "Sign in", "Password", enter, intro=intro, secret=True))
