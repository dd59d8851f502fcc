"""Reads out a player's card, with every game that they have played."""

from carddoor.features.badges.card import AtGame, PlayerCard
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec
from carddoor.ui.text.dialogue import Dialogue

DAYS_TOLD = 7


async def read(dialogue: Dialogue, card: PlayerCard, game: AnySpec, may_write: bool) -> bool:
    titles = ", ".join(each.badge.title for each in card.badges)
    await dialogue.read_out(
        [
            f"{card.user}. {card.since}.",
            *(line for each in card.games if each.has_played for line in _at_game(each)),
            f"Badges, {card.badge_count}{titles and ': '}{titles}.",
        ]
    )
    choices = {"b": "every badge, and how it is earned"}
    choices |= {"m": f"a message for {card.user}"} if may_write else {}
    is_first = True
    while (key := await dialogue.choose("Card", choices, read_out=is_first)) == "b":
        is_first, zone = False, dialogue.session.settings.zone
        held = [
            f"{badge.title}, earned {at.astimezone(zone):%d %B %Y}: {badge.about}."
            for badge, at, *_ in card.badges
        ]
        to_earn = [
            f"{badge.title}, not yet: {badge.about}." + (how_far and f" So far: {how_far}.")
            for badge in card.to_earn
            for how_far in [card.how_far(badge)]
        ]
        await dialogue.read_out(held + to_earn)
    return key == "m"


def _at_game(at: AtGame) -> list[str]:
    facts = (f"{each.name}: {each.value}." for each in at.figures)
    lines = [" ".join([f"{at.game.title}.", *facts]).replace("?", ", provisional")]
    if recent := at.recent[-DAYS_TOLD:]:
        forms = "; ".join(f"{day.form:,}" for day in recent)
        lines.append(
            f"Form on the last {plural(len(recent), 'day')} played, oldest first: {forms}."
        )
    if latest := "; ".join(f"{day}, {result}" for day, result in at.latest[:DAYS_TOLD]):
        lines.append(f"Latest games: {latest}.")
    return lines
