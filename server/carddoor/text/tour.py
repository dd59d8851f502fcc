"""A visit in text mode, from the greeting to the last command."""

from carddoor.terminal.console import Console
from carddoor.text import account, dealing, menu
from carddoor.text.talk import Talk
from carddoor.visit.visit import Visit


async def conduct(visit: Visit) -> None:
    """Returning is goodbye, unless `visit.text_mode` has been turned off."""
    with Console(visit.line) as console:
        talk = Talk(visit, console)
        with talk.listening(talk.tell_news):
            who = "You are new here." if visit.is_newcomer else f"Hello, {visit.name}."
            talk.say(f"This is {visit.settings.board_name}, node {visit.node}, in text mode. {who}")
            talk.tell_news()
            if visit.is_newcomer:
                with visit.doing("Signing up"):
                    await account.join(talk)
            game, visit.destination = visit.destination, None
            await (dealing.play(talk, game) if game else menu.run(talk))
            with talk.refusals():
                await visit.refresh_overviews()  # the goodbye gives the caller's standings
