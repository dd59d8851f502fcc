"""Joining, signing in, and a player's password and keys."""

from carddoor.app import credentials, joining
from carddoor.domain.accounts import handles, keys, passwords
from carddoor.domain.accounts.keys import Key
from carddoor.plaintext import plural
from carddoor.ui.text.talk import Talk

_CHOICES = {"p": "set a password", "k": "list your keys", "a": "add a key", "r": "remove a key"}
_LONGEST_BLOCK = 200  # lines of a pasted key


async def join(talk: Talk) -> None:
    """Until the caller is somebody, or chooses to be a guest. No handle is one letter long."""
    session, is_open, offered = talk.session, False, None
    with talk.refusals():
        await joining.check_open(session)
        is_open = True
        if joining.has_own_login(session):
            offered = await joining.check_handle(session, session.caller.login)
    while not session.player:
        if offered:
            talk.say(f'Press Enter to join as "{offered}", or type another handle.')
        elif is_open:
            talk.say("Type the handle that you would like to be known by.")
        talk.say("Type I if you have an account, or G to carry on as a guest.")
        typed = (await talk.console.ask("Handle: ")).strip()
        if typed.lower() in ("g", "x", "q", handles.GUEST):
            session.is_newcomer = False
            return
        with talk.refusals():
            if typed.lower() == "i":
                await _sign_in(talk)
            elif typed and is_open:
                offered = None  # should this one be refused, Enter must not take the last
                offered = await joining.check_handle(session, typed)
            elif offered:
                await _sign_up(talk, offered)


async def _sign_up(talk: Talk, handle: str) -> None:
    if not joining.needs_password(talk.session):
        await joining.sign_up(talk.session, handle, None)
    elif password := await _new_password(talk):
        await joining.sign_up(talk.session, handle, password)


async def _sign_in(talk: Talk) -> None:
    if handle := (await talk.console.ask("Your handle: ")).strip():
        _warn_of_echo(talk)
        await joining.sign_in(
            talk.session, handle, await talk.console.ask("Password: ", secret=True)
        )


async def _new_password(talk: Talk) -> str | None:
    talk.say(f"Choose a password of {passwords.SHORTEST} characters or more. Enter goes back.")
    _warn_of_echo(talk)
    while password := await talk.console.ask("New password: ", secret=True):
        with talk.refusals():
            passwords.check(password)
            if password == await talk.console.ask("The same again: ", secret=True):
                return password
            talk.say("Those two differ. Please start again.")
    return None


def _warn_of_echo(talk: Talk) -> None:
    if not talk.session.connection.is_terminal:
        talk.say("This call has no terminal, so the board cannot hide what you type.")


async def manage(talk: Talk) -> None:
    session = talk.session
    while player := session.player:
        own = await credentials.list_keys(session)
        password = "a password" if player.has_password else "no password"
        talk.say(f"You are {player.handle}, with {password} and {plural(len(own), 'key')}.")
        if command := session.caller.command_to_return(player.handle):
            talk.say(f"Come back with: {command}")
        if not (key := await talk.choose("Account", _CHOICES)):
            return
        with talk.refusals():
            if key == "p" and (chosen := await _new_password(talk)):
                await credentials.set_password(session, chosen)
                talk.say("Your password is set.")
            elif key == "a" and (pasted := await _pasted_key(talk)):
                await credentials.add_key(session, pasted)
                talk.say("The key is added.")
            elif key in "kr" and not own:
                talk.say("You have no keys.")
            elif key == "k":
                talk.say(*(f"{_describe(each)}." for each in own))
            elif key == "r" and (unwanted := await talk.pick("Remove key", own, _describe)):
                await credentials.remove_key(session, unwanted)
                talk.say("The key is removed.")


def _describe(key: Key) -> str:
    return ", ".join(filter(None, (key.comment, key.algorithm, key.fingerprint)))


async def _pasted_key(talk: Talk) -> str:
    talk.say("Paste a public key, the line in its .pub file. Enter goes back.")
    lines = [(await talk.console.ask("Key: ", longest=keys.LONGEST_LINE + 1)).strip()]
    # PuTTY saves a block of lines. A private key pasted by mistake is one too, and is not echoed.
    if "BEGIN " in lines[0] and lines[0].startswith("----"):
        while lines[-1] and "END " not in lines[-1] and len(lines) < _LONGEST_BLOCK:
            lines.append((await talk.console.ask("", secret=True)).strip())
    return "\n".join(lines)
