"""The games outside the monthly competition: the daily deal, practice and the guided hands."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from carddoor.app import remarks
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.playing import play, retry
from carddoor.ui.screen.scores import show_scores


class _GameChoices(Choices[None]):
    @abstractmethod
    def detail(self, game: AnySpec) -> str: ...

    @abstractmethod
    async def start(self, game: AnySpec) -> None: ...

    def choices(self) -> Sequence[Choice]:
        return [
            Choice(game.title[0], game.title, self.detail(game), partial(self._start, game))
            for game in GAMES.values()
        ]

    async def _start(self, game: AnySpec) -> None:
        self.cursor.at = None  # the Enter that leaves a table must not sit down again
        await self.start(game)
        await self.session.refresh_overviews()


class DailyDeal(_GameChoices):
    title = caption = "Daily deal"
    intro = (
        "The same cards for everyone today, and one attempt. It costs none of your games and has"
        " a table of its own. The TriPeaks deal can always be won.",
    )

    def detail(self, game: AnySpec) -> str:
        return (
            remarks.daily_status(self.session.overviews[game.key])
            if self.session.player
            else "join to play"
        )

    async def start(self, game: AnySpec) -> None:
        attempt = self.session.overviews[game.key].daily
        if self.session.player is None or (attempt and attempt.finished):
            await retry(self.room, await show_scores(self.room, game, "daily-deal"))
        else:
            await play(self.room, game, Mode.DAILY)


class Practice(_GameChoices):
    title = caption = "Practice"
    intro = ("As many games as you like, unscored. U takes a move back and I gives a hint.",)

    def detail(self, game: AnySpec) -> str:
        return "in progress" if Mode.PRACTICE in self.session.overviews[game.key].open_modes else ""

    async def start(self, game: AnySpec) -> None:
        await play(self.room, game, Mode.PRACTICE)

    def choices(self) -> Sequence[Choice]:
        winnable = self.session.preferences.winnable_practice
        toggle = partial(self.session.prefer, winnable_practice=not winnable)
        only_winnable = Choice(
            "W", "Only winnable TriPeaks deals", "on" if winnable else "off", toggle
        )
        return [*super().choices(), only_winnable]


class Learn(_GameChoices):
    title = caption = "Learn to play"
    intro = ("A guided hand takes about a minute, and does not count.",)

    def detail(self, game: AnySpec) -> str:
        return "done" if game.key in self.session.preferences.guided else ""

    async def start(self, game: AnySpec) -> None:
        await self.session.prefer(
            guided=tuple(sorted({*self.session.preferences.guided, game.key}))
        )
        await play(self.room, game, Mode.PRACTICE, lesson=game.lesson)
