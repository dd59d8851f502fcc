"""What the full screen and text mode both say at a shared table."""

from carddoor.features.tables.sitting import Sitting
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import series


def company(table: SharedTable, own: int | None) -> str:
    """Says who else sits at the table."""
    others = [
        name + (f" (a program, {seat.house})" if seat.house else "")
        for number, (name, seat) in enumerate(zip(table.names, table.seats, strict=True))
        if number != own
    ]
    return f"{'At the table' if own is None else 'With you'}: {series(others)}."


def facts(sitting: Sitting) -> list[str]:
    """Lists what the opener chose. The code is for players, since it gives a seat."""
    return [f"Code {sitting.table.code}"] * (sitting.seat is not None) + sitting.table.choices


def predicament(sitting: Sitting) -> str:
    """Says what keeps a caller from playing, other than waiting for their turn."""
    table, seat = sitting.table, sitting.seat
    if sitting.is_displaced:
        return "You have opened this table in another call."
    if not table.is_open:
        return "" if table.hands[-1].position.places else "This table has been closed."
    if seat is not None and table.is_coming(seat):
        return f"You take over from {table.names[seat]} at the next deal."
    if sitting.is_away:
        who = "house plays" if table.active else "table waits"
        return f"Your time ran out, and the {who} for you."
    return ""


def awaited(sitting: Sitting) -> str:
    table = sitting.table
    if not table.active:
        return "Nobody is at this table just now."
    people = [table.names[seat] for seat in table.awaited]
    slowly = " You can leave, and will be told when it is your turn." * (
        table.is_slow and sitting.seat is not None
    )
    return f"Waiting for {series(people)}.{slowly}" if people else ""


def leaving(sitting: Sitting) -> tuple[str, str]:
    """Says what leaving does, and what ending one's part does."""
    table = sitting.table
    if sitting.is_alone:
        return "keeps it for later" if sitting.session.player else "leaves it", "ends the game"
    return "keeps your seat" if table.is_slow else "lets the house stand in", "gives up your seat"
