"""The preferences that matter in text mode, and the way back to the full screen."""

from carddoor.sdk import words
from carddoor.ui.text.talk import Talk

_SWITCHES = {
    "t": ("text_mode", "start every call in text mode"),
    "n": ("news", "news of other players' wins"),
    "w": ("watchable", "let others watch your games"),
}
_FOR_GUESTS = "nw"  # the other needs an account to be kept in


async def adjust(talk: Talk) -> None:
    session, read_out = talk.session, True

    def state(key: str) -> str:
        name, label = _SWITCHES[key]
        return f"{label}, now {words.on_off(getattr(session.preferences, name))}"

    while True:
        choices = {key: state(key) for key in (_SWITCHES if session.player else _FOR_GUESTS)}
        if session.connection.is_terminal:
            choices["f"] = "switch to the full screen for this call"
        key = await talk.choose("Options", choices, read_out=read_out)
        if key not in _SWITCHES:
            session.text_mode = key != "f"
            return
        name, _ = _SWITCHES[key]
        await session.prefer(**{name: not getattr(session.preferences, name)})
        talk.say(f"{state(key).capitalize()}.")
        read_out = False
