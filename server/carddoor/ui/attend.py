"""Leads a caller through the board, in whichever mode suits them."""

from dataclasses import replace

from carddoor.app.flows.visit import visit
from carddoor.app.session import Session
from carddoor.terminal.console import Console
from carddoor.ui.screen.ui import screen_ui
from carddoor.ui.text.ui import text_ui

ANSI_QUESTION = "Can your terminal show ANSI colour? (Y)es, (N)o, or (T)ext mode: "


async def attend(session: Session) -> bool:
    """Serves the call, and returns False if the caller has no ANSI and declines text mode."""
    while session.text_mode or session.connection.profile.ansi or await _ask_about_ansi(session):
        with (text_ui if session.text_mode else screen_ui)(session) as ui:
            await visit(ui)
        if session.text_mode == ui.is_text:
            return True
    return False


async def _ask_about_ansi(session: Session) -> bool:
    """Asks about ANSI for this call only, and returns whether the call goes on."""
    connection = session.connection
    with Console(connection) as console:
        answer = await console.choose(ANSI_QUESTION, "ynt")
    session.text_mode = answer == "t"
    if answer == "y":
        connection.natural_profile = replace(connection.natural_profile, ansi=True)
        session.adopt(session.preferences)
    return answer != "n"
