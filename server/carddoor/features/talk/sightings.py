"""Gives the front page the wall's last lines."""

from carddoor.app.front import Sighting
from carddoor.app.front_page import MOST_SIGHTINGS
from carddoor.domain.transaction import Transaction
from carddoor.features.talk import wall


def last_lines(tx: Transaction) -> list[Sighting]:
    lines = wall.latest(tx, MOST_SIGHTINGS) if tx.settings.wall.enabled else []
    return [Sighting("Wall", line.user, line.text, line.account_id) for line in reversed(lines)]
