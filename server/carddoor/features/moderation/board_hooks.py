"""Moderation adds these to the rules and the upkeep of a board."""

from datetime import timedelta
from math import ceil
from typing import Any

from carddoor.domain.accounts.accounts import VETTING_HANDLE
from carddoor.domain.admin.administration import BELONGINGS
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.domain.admin.personal_data import HOLDINGS, Holding, rows_of
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import announcements, blocking, reports, sanctions
from carddoor.features.talk.lines import VETTING_LINE
from carddoor.plaintext import plural
from carddoor.store.schema import StoredAnswer, StoredReport, StoredSanction


def _hold_back_newcomers(tx: Transaction, account: Any, text: str) -> None:
    minutes = tx.settings.wall.newcomer_minutes
    to_wait = minutes - (tx.now - account.created_at) / timedelta(minutes=1)
    if minutes and to_wait > 0 and not account.moderator:
        wait = plural(ceil(to_wait), "minute")
        raise Refusal(f"New accounts cannot write just yet. Yours can in {wait}.")


def _reports_of(account_id: int) -> Any:
    return (StoredReport.account_id == account_id) | (StoredReport.about_id == account_id)


HOOKS = [
    VETTING_HANDLE(blocking.check_handle),
    VETTING_LINE(_hold_back_newcomers),
    VETTING_LINE(lambda tx, _, text: blocking.check_text(tx, text)),
    HOLDINGS(rows_of("sanctions", StoredSanction.account_id, "at kind until reason")),
    HOLDINGS(Holding("reports", (StoredReport, StoredAnswer), reports.exported)),
    BELONGINGS(("report", _reports_of)),
    *map(LINKING, (sanctions.move, reports.move)),
    *map(TIDY, (reports.tidy, announcements.tidy)),
]
