"""The wall, as the side panel shows it."""

from carddoor.app.session import Session
from carddoor.features.talk.chat import speaker
from carddoor.ui.screen.parts.side import Block, PanelLine

_MOST = 20  # lines; a panel seldom has room for more


def talk_block(session: Session) -> tuple[Block, ...]:
    if session.preferences.quiet or not session.settings.wall.enabled:
        return ()
    heard = session.chat.among(session.services.wall, session.preferences)[-_MOST:]
    lines = [PanelLine(each.text, lead=f"{speaker(each)}:") for each in heard]
    return (Block("Wall", (*lines, PanelLine("/ to talk", tone="muted")), latest_last=True),)
