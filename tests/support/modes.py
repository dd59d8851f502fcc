"""A caller who says the same thing to the full screen and to text mode."""

from tests.support.terminals import ENTER, eventually


class Caller:
    def __init__(self, client, is_text):
        self.client, self.is_text = client, is_text
        self._heard = 0

    @classmethod
    async def open(cls, server, handle, command, *, is_text):
        """At the menu, or wherever the command leads."""
        client = await server.call(handle, f"text {command}" if is_text else command or None)
        caller = cls(client, is_text)
        if not command:
            await caller.press(screen=" ")
            await caller.see(screen="Q goodbye", text="Menu:")
        return caller

    async def press(self, *keys, screen=(), text=()):
        """Each is a key on the screen and a line in text mode. Then those of one mode alone."""
        self._heard = len(self.client.output) if keys or text else self._heard
        for key in (*keys, *(text if self.is_text else screen)):
            self.client.send(key + ENTER if self.is_text and key != ENTER else key)

    @property
    def shown(self):
        """The screen; or in text mode, all that has been said since the last keys."""
        if not self.is_text:
            return self.client.text
        return " ".join(self.client.output[self._heard :].decode(errors="replace").split())

    async def see(self, *phrases, screen="", text=""):
        wanted = (*phrases, text if self.is_text else screen)
        await eventually(
            lambda: all(each in self.shown for each in wanted), lambda: f"{wanted}\n{self.shown}"
        )
