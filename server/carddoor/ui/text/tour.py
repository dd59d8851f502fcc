"""A visit in text mode, from the greeting to the last command."""

from carddoor.app.session import Session
from carddoor.terminal.console import Console
from carddoor.ui.text import account, dealing, menu
from carddoor.ui.text.talk import Talk


async def conduct(session: Session) -> None:
    """Returning is goodbye, unless `visit.text_mode` has been turned off."""
    with Console(session.connection) as console:
        talk = Talk(session, console)
        with talk.listening(talk.tell_news):
            who = "You are new here." if session.is_newcomer else f"Hello, {session.name}."
            talk.say(
                f"This is {session.settings.board_name}, node {session.node}, in text mode. {who}"
            )
            talk.tell_news()
            if session.is_newcomer:
                with session.doing("Signing up"):
                    await account.join(talk)
            game, session.destination = session.destination, None
            await (dealing.play(talk, game) if game else menu.run(talk))
            with talk.refusals():
                await session.refresh_overviews()  # the goodbye gives the caller's standings
