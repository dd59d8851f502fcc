"""The account screen: a password, and keys."""

from collections.abc import Sequence
from functools import partial

from carddoor.app import credentials
from carddoor.domain.accounts.keys import LONGEST_LINE, Key
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.joining import choose_password
from carddoor.ui.screen.page import Room
from carddoor.ui.screen.prompt import Prompt


async def show_account(room: Room) -> None:
    await room.show(_Account(room, await credentials.list_keys(room.session)))


class _Account(Choices[None]):
    title = "Account"
    columns = 66

    def __init__(self, room: Room, keys: list[Key]) -> None:
        super().__init__(room)
        self._keys, self.caption = keys, self.session.name
        command = self.session.caller.command_to_return(self.session.name)
        self.intro = [f"Come back with: {command}"] if command else []

    def choices(self) -> Sequence[Choice]:
        has_password = self.session.player and self.session.player.has_password
        choices = [
            Choice(
                "P",
                "Set a password",
                "you have one" if has_password else "you have none",
                self._password,
            ),
            Choice("K", "Add a key", "paste a public key", self._add),
        ]
        for number, key in enumerate(self._keys, 1):
            name = f"Remove key {key.comment or key.algorithm}"
            choices.append(
                Choice(
                    str(number) if number < 10 else "",
                    name,
                    key.fingerprint[:19],
                    partial(self._remove, key),
                )
            )
        return choices

    async def _password(self) -> None:
        if password := await choose_password(
            self.room, self.title, "It lets you in from any machine."
        ):
            await credentials.set_password(self.session, password)
            self.say("Password set.")

    async def _add(self) -> None:
        intro = [
            "Paste the one line in a .pub file, such as ~/.ssh/id_ed25519.pub. Never a private key."
        ]
        add = partial(credentials.add_key, self.session)
        if (
            await self.room.show(
                Prompt(self.room, self.title, "Public key", add, intro=intro, longest=LONGEST_LINE)
            )
            is None
        ):
            self._keys = await credentials.list_keys(self.session)
            self.say("Key added.")

    async def _remove(self, key: Key) -> None:
        if await self.room.show(_Sure(self.room, key)):
            await credentials.remove_key(self.session, key)
            self._keys = await credentials.list_keys(self.session)
            self.cursor.at = None
            self.say("Key removed.")


class _Sure(Choices[bool]):
    title, caption = "Account", "Remove this key?"

    def __init__(self, room: Room, key: Key) -> None:
        super().__init__(room)
        self.intro = [f"{key.algorithm} {key.comment}", key.fingerprint]

    def choices(self) -> Sequence[Choice]:
        return [
            Choice("Y", "Yes, remove it", "", lambda: self.close(True)),
            Choice("N", "No, keep it", "", lambda: self.close(False)),
        ]
