"""Players report one another or write to the sysop, and the staff answer and close what they send.

Neither the log nor a notice says whom a report is about, so that its subject cannot learn of it.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, exists, func, select, update
from sqlalchemy.orm import aliased

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import forgetting, purging
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation.events import ReportFiled, StaffSpoke
from carddoor.features.moderation.staff import Staff, tidied_reason
from carddoor.features.talk import lines, wall
from carddoor.features.talk.lines import TalkLine
from carddoor.plaintext import cut
from carddoor.store.schema import Account, StoredAnswer, StoredReport

MOST, WITHIN = 5, timedelta(hours=1)  # One player may send this many, feedback included.
MOST_OPEN = 20  # One player may have this many that nobody has closed.
QUOTED_LINES = 10  # A report quotes this many lines of the wall.
KEPT = timedelta(days=90)  # A report is deleted this long after it was closed.

_ABOUT, _SUBJECT = aliased(Account), aliased(Account)
_IS_OPEN = StoredReport.closed_at.is_(None)
_REPORTS = (
    select(StoredReport, Account.handle.label("by"))
    .add_columns(func.coalesce(_ABOUT.handle, StoredReport.about_was).label("about"))
    .join(Account, Account.id == StoredReport.account_id)
    .outerjoin(_ABOUT, _ABOUT.id == StoredReport.about_id)
    .order_by(StoredReport.id)
)
_ANSWERS = (
    select(StoredAnswer, StoredReport.account_id, StoredReport.text.label("asked"))
    .join_from(StoredAnswer, StoredReport)
    .order_by(StoredAnswer.id)
)
_WAITING_ANSWERS = _ANSWERS.where(~StoredAnswer.shown)
_NEW_ANSWERS = _ANSWERS.where(
    StoredReport.account_id == bindparam("account"),
    ~StoredAnswer.shown | (StoredAnswer.at > bindparam("since")),  # Nothing is later than NULL.
)
# Feedback, and a report about a moderator or a former player, are for the sysop alone.
_FOR_MODERATORS = StoredReport.about_id.is_not(None) & ~exists().where(
    _SUBJECT.id == StoredReport.about_id, _SUBJECT.moderator
)


class Quotation(NamedTuple):
    at: datetime
    private: bool  # It was a message to the reporter, and not a line of the wall.
    text: str


class Report(NamedTuple):
    id: int
    at: datetime
    by: str
    about: str | None
    text: str
    quoted: list[Quotation]
    closed: bool
    about_id: int | None

    def public(self) -> dict[str, Any]:
        """Return what `cardsysop report list --json` prints."""
        fields = self._asdict() | {"quoted": [each._asdict() for each in self.quoted]}
        return {name: value for name, value in fields.items() if name != "about_id"}


class StaffAnswer(NamedTuple):
    id: int
    account_id: int  # It is for this player.
    at: datetime
    worded: str


def file(
    tx: Transaction,
    account_id: int | None,
    typed: str,
    about_id: int | None = None,
    received: Iterable[TalkLine] = (),
) -> int:
    """Store a report, given the messages that the server delivered to the reporter's call.

    A muted player and a newcomer may report, and blocked words may be quoted in one.
    """
    if account_id is None:
        raise Refusal("Guests can read but not write. Join to write to the sysop.")
    if about_id == account_id:
        raise Refusal("That is you. /sysop TEXT writes to the sysop.")
    text, own = lines.tidied(typed), StoredReport.account_id == accounts.row_of(tx, account_id).id
    if tx.count(own, StoredReport.at > tx.now - WITHIN) >= MOST:
        raise Refusal(f"You have sent {MOST} reports in an hour, which is the most. Try later.")
    if tx.count(own, _IS_OPEN) >= MOST_OPEN:
        raise Refusal(f"The sysop has yet to close your last {MOST_OPEN} reports.")
    said = []
    if about_id:
        said = wall.latest_of(tx, about_id, QUOTED_LINES)
        said += (line for line in received if line.account_id == about_id)
        if not accounts.row_of(tx, about_id).moderator:
            tx.publish(ReportFiled())
    quoted = [
        {"at": line.at.isoformat(), "private": bool(line.to), "text": line.text}
        for line in sorted(said, key=lambda line: line.at)
    ]
    return tx.insert(
        StoredReport, account_id=account_id, about_id=about_id, at=tx.now, text=text, quoted=quoted
    )


def listed(
    tx: Transaction, by: Staff, closed_too: bool = False, most: int | None = None
) -> list[Report]:
    """List the reports that this member of the staff may read, oldest first."""
    return _read(tx, *_readable(by), *([] if closed_too else [_IS_OPEN]), most=most)


def exported(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """List the reports that a player has written, with their answers, and none about them."""
    own = StoredReport.account_id == account_id
    answers = tx.rows(_ANSWERS.where(own))
    return [
        report.public()
        | {
            "answers": [
                {"at": it.at, "text": it.text} for it in answers if it.report_id == report.id
            ]
        }
        for report in _read(tx, own)
    ]


def about(tx: Transaction, account_id: int) -> list[Report]:
    """List every report about a player, open or closed. This is for the sysop alone."""
    return _read(tx, StoredReport.about_id == account_id)


def count_open(tx: Transaction, by: Staff | None = None) -> int:
    return tx.count(_IS_OPEN, *_readable(by))


def require(tx: Transaction, by: Staff, report_id: int) -> Report:
    for report in _read(tx, StoredReport.id == report_id, *_readable(by)):
        return report
    raise Refusal(f"There is no report {report_id}.")


def close(tx: Transaction, by: Staff, report_id: int, reason: str = "") -> None:
    if require(tx, by, report_id).closed:
        raise Refusal(f"Report {report_id} is closed already.")
    _close(tx, by, report_id, tidied_reason(reason))


def close_all_about(tx: Transaction, by: Staff, account_id: int) -> None:
    by.check_may_act_on(tx, account_id)
    theirs = (_IS_OPEN, StoredReport.about_id == account_id)
    for report_id in tx.values(select(StoredReport.id).where(*theirs).order_by(StoredReport.id)):
        _close(tx, by, report_id)


def _close(tx: Transaction, by: Staff, report_id: int, reason: str = "") -> None:
    tx.update(StoredReport, report_id, closed_at=tx.now)
    if tx.get(StoredReport, report_id).about_was:
        tx.update(StoredReport, report_id, about_was=forgetting.NOBODY, quoted=[])
        purging.note_deletion(tx)
    by.log(tx, f"closed report {report_id}", reason)


def keep_open_ones(tx: Transaction, account_id: int) -> None:
    """Let the open reports about a player outlast the account, with its handle, until closed.

    To refuse the deletion instead would tell them that they have been reported.
    """
    theirs = update(StoredReport).where(_IS_OPEN, StoredReport.about_id == account_id)
    tx.run(theirs.values(about_id=None, about_was=accounts.row_of(tx, account_id).handle))


def answer(tx: Transaction, by: Staff, report_id: int, typed: str) -> Report:
    """Send the writer a line, now or at their next call. The report stays open."""
    report, text = require(tx, by, report_id), lines.tidied(typed, "answer")
    from_sysop = not by.moderator_id
    tx.insert(StoredAnswer, report_id=report_id, at=tx.now, text=text, from_sysop=from_sysop)
    tx.publish(StaffSpoke())
    by.log(tx, f"answered report {report_id}")
    return report


def answers_to(
    tx: Transaction, account_id: int, since: datetime | None = None
) -> list[StaffAnswer]:
    """List the answers that the player has not been shown, and any that came after `since`."""
    return _answers(tx.rows(_NEW_ANSWERS, account=account_id, since=since))


def waiting_answers(tx: Transaction) -> list[StaffAnswer]:
    return _answers(tx.rows(_WAITING_ANSWERS))


def mark_shown(tx: Transaction, answer_ids: Collection[int]) -> None:
    tx.run(update(StoredAnswer).where(StoredAnswer.id.in_(answer_ids)).values(shown=True))


def tidy(tx: Transaction) -> None:
    """Delete the old closed reports, except those whose answer is still waiting for its player."""
    awaited = select(StoredAnswer.report_id).where(~StoredAnswer.shown)
    is_old = StoredReport.closed_at < tx.now - KEPT
    tx.run(delete(StoredReport).where(is_old, StoredReport.id.not_in(awaited)))


def _readable(by: Staff | None) -> list[Any]:
    return [_FOR_MODERATORS] if by and by.moderator_id else []


def _read(tx: Transaction, *where: Any, most: int | None = None) -> list[Report]:
    return [
        Report(
            row.id,
            row.at,
            row.by,
            row.about,
            row.text,
            [Quotation(**each | {"at": datetime.fromisoformat(each["at"])}) for each in row.quoted],
            row.closed_at is not None,
            row.about_id,
        )
        for row in tx.rows(_REPORTS.where(*where).limit(most))
    ]


def _answers(rows: list[Any]) -> list[StaffAnswer]:
    def worded(row: Any) -> str:
        asked = row.asked if cut(row.asked, 30) == row.asked else f"{cut(row.asked, 27)}..."
        return f'{"The sysop" if row.from_sysop else "A moderator"} answers "{asked}": {row.text}'

    return [StaffAnswer(row.id, row.account_id, row.at, worded(row)) for row in rows]
