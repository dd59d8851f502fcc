"""The order of the screens."""

from carddoor.screens import art
from carddoor.screens.art import ArtScreen
from carddoor.screens.joining import join
from carddoor.screens.menu import show_menu
from carddoor.screens.page import Room
from carddoor.screens.playing import play
from carddoor.terminal.stage import Stage
from carddoor.visit.visit import Visit


async def conduct(visit: Visit) -> None:
    """Until goodbye, or until the caller turns text mode on."""
    with Stage(visit.line) as stage:
        room, before = Room(visit, stage), visit.on_change
        visit.on_change = stage.invalidate
        try:
            game, visit.destination = visit.destination, None
            if game is None:
                await _opening(room)
            if visit.is_newcomer:
                await join(room)
            await (play(room, game) if game else show_menu(room))
        finally:
            visit.on_change = before


async def _opening(room: Room) -> None:
    visit, theme = room.visit, room.visit.settings.theme
    board = visit.settings.board_name
    welcome = f"Welcome back to {board}, {visit.name}." if visit.player else f"Welcome to {board}."
    if picture := await visit.house.picture("OPENING"):
        await room.show(ArtScreen(room, art.rows_of(picture), welcome))
    if theme.show_adopted and (picture := await visit.house.picture("ADOPTED")):
        rows = art.rows_of(picture)
        if theme.adopted_by or not art.mentions_adopter(rows):
            thanks = f"With thanks to {theme.adopted_by}." if theme.adopted_by else ""
            await room.show(ArtScreen(room, art.with_adopter(rows, theme.adopted_by), thanks))
