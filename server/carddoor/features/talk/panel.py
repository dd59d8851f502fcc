"""The side panel of a table shows the latest lines of talk."""

from carddoor.app.session import Session
from carddoor.features.talk.chat import Chat, LatestWall, heard, speaker
from carddoor.ui.screen.parts.side import Block, PanelLine

_MOST = 20  # A panel seldom has room for more lines.


class TalkPanel:
    """Its blocks are asked for at every key, so they are made again only after a change."""

    def __init__(self, session: Session) -> None:
        self._session, self._chat = session, session.state(Chat)
        self._wall = session.services.state(LatestWall)
        self._made_from: object = None

    def blocks(self) -> tuple[Block, ...]:
        if self._made_from != (
            now := (
                self._wall.lines,
                self._chat.private,
                self._chat.circle,
                self._session.preferences,
                speaker(self._session),
            )
        ):
            self._made_from, self._blocks = now, self._make()
        return self._blocks

    def _make(self) -> tuple[Block, ...]:
        if self._session.preferences.quiet or not self._session.settings.wall.enabled:
            return ()
        latest = heard(self._session, self._wall.lines)[-_MOST:]
        lines = [PanelLine(each.text, lead=f"{each.speaker}:") for each in latest]
        how = "/ to talk" if speaker(self._session) else "Guests can only read."
        return (
            Block(
                "Talk" if self._chat.circle else "Wall",
                (*lines, PanelLine(how, tone="muted")),
                latest_last=True,
            ),
        )
