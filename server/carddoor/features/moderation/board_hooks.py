"""Moderation adds these to the rules and the upkeep of a board."""

from datetime import timedelta
from math import ceil
from typing import Any

from carddoor.domain.accounts.accounts import VETTING_HANDLE
from carddoor.domain.admin.holdings import PLAYER_DATA, Holding, PlayerData, rows_of
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import announcements, blocking, reports
from carddoor.features.talk.lines import VETTING_LINE
from carddoor.plaintext import plural
from carddoor.store.schema import StoredAnswer, StoredReport, StoredSanction


def _hold_back_newcomers(tx: Transaction, account: Any, text: str) -> None:
    if not (minutes := tx.settings.wall.newcomer_minutes):
        return
    if not account:
        raise Refusal("Guests and new accounts cannot write on this board.")
    to_wait = minutes - (tx.now - account.created_at) / timedelta(minutes=1)
    if to_wait > 0 and not account.moderator:
        wait = plural(ceil(to_wait), "minute")
        raise Refusal(f"New accounts cannot write just yet. Yours can in {wait}.")


def _reports_of(account_id: int) -> Any:
    return (StoredReport.account_id == account_id) | (StoredReport.about_id == account_id)


_DATA = PlayerData(
    exported=[
        rows_of("sanctions", StoredSanction.account_id, "at kind until reason"),
        Holding("reports", (StoredReport, StoredAnswer), reports.exported),
    ],
    counted=[("report", _reports_of)],
    owner_columns=[
        *(StoredSanction.account_id, StoredSanction.moderator_id),
        *(StoredReport.account_id, StoredReport.about_id),
    ],
    on_retiring=[reports.keep_open_ones],
)
HOOKS = [
    VETTING_HANDLE(blocking.check_handle),
    VETTING_LINE(_hold_back_newcomers),
    VETTING_LINE(lambda tx, _, text: blocking.check_text(tx, text)),
    PLAYER_DATA(_DATA),
    *map(TIDY, (reports.tidy, announcements.tidy)),
]
