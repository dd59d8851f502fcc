"""Reading the moment at which a sysop says that a contest opens or closes."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime

from carddoor.domain.clock import DAY, parse_span
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable

EXAMPLES = '2027-03-14, "2027-03-14 19:30" or 3d'


def opening(tx: Transaction, typed: str) -> datetime:
    """A day means its start, or now if it is today. A length of time is counted from now."""
    if not isinstance(read := _read(tx, typed, tx.now), datetime):
        return tx.now if read == tx.today else tx.end_of(read - DAY)
    return read


def closing(tx: Transaction, typed: str, opens_at: datetime) -> datetime:
    """A day means its end. A length of time is counted from the opening."""
    return read if isinstance(read := _read(tx, typed, opens_at), datetime) else tx.end_of(read)


def _read(tx: Transaction, typed: str, start: datetime) -> date | datetime:
    typed = " ".join(typed.split())
    shown = f'"{printable(typed, 40)}"'
    if typed.lower() == "now":
        return tx.now
    with suppress(ValueError):
        return start + parse_span(typed.removeprefix("+"))
    if re.match(r"\d\d?[-/.]\d\d?([-/.]\d+)?( |$)", typed):
        raise Refusal(
            f"{shown} is ambiguous: the day or the month may be first. Write it like {EXAMPLES}."
        )
    with suppress(ValueError):
        if parts := re.fullmatch(
            r"([12]\d{3})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?)(:.+))?", typed.upper()
        ):
            day = date(*map(int, parts.groups()[:3]))
            if not parts[4]:
                return day
            return _in_the_zone(
                tx, datetime.fromisoformat(f"{day} {parts[4]:0>2}{parts[5]}"), shown
            )
    raise Refusal(
        f"{shown} is not a date, a date and time, or a length of time. Write it like {EXAMPLES}."
    )


def _in_the_zone(tx: Transaction, moment: datetime, shown: str) -> datetime:
    if moment.tzinfo:
        return moment.astimezone(UTC)
    first, second = (moment.replace(tzinfo=tx.settings.zone, fold=fold) for fold in (0, 1))
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise Refusal(f"{shown} does not exist on this board: the clocks go forward over it.")
    if first.utcoffset() != second.utcoffset():
        either = " or ".join(each.isoformat(timespec="minutes") for each in (first, second))
        raise Refusal(
            f"{shown} is ambiguous: it comes twice, as the clocks go back. Write {either}."
        )
    return first.astimezone(UTC)
