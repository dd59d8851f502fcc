"""The order of the screens."""

from carddoor.app.session import Session
from carddoor.terminal.stage import Stage
from carddoor.ui.screen import art
from carddoor.ui.screen.art import ArtScreen
from carddoor.ui.screen.joining import join
from carddoor.ui.screen.menu import show_menu
from carddoor.ui.screen.page import Room
from carddoor.ui.screen.playing import play


async def conduct(session: Session) -> None:
    """Until goodbye, or until the caller turns text mode on."""
    with Stage(session.connection) as stage:
        room, before = Room(session, stage), session.on_change
        session.on_change = stage.invalidate
        try:
            game, session.destination = session.destination, None
            if game is None:
                await _opening(room)
            if session.is_newcomer:
                await join(room)
            await (play(room, game) if game else show_menu(room))
        finally:
            session.on_change = before


async def _opening(room: Room) -> None:
    session, theme = room.session, room.session.settings.theme
    board = session.settings.board_name
    welcome = (
        f"Welcome back to {board}, {session.name}." if session.player else f"Welcome to {board}."
    )
    if picture := await session.services.picture("OPENING"):
        await room.show(ArtScreen(room, art.rows_of(picture), welcome))
    if theme.show_adopted and (picture := await session.services.picture("ADOPTED")):
        rows = art.rows_of(picture)
        if theme.adopted_by or not art.mentions_adopter(rows):
            thanks = f"With thanks to {theme.adopted_by}." if theme.adopted_by else ""
            await room.show(ArtScreen(room, art.with_adopter(rows, theme.adopted_by), thanks))
