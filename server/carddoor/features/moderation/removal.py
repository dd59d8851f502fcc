"""The staff take lines off the wall, and a player's messages off their readers' screens."""

from collections.abc import Iterable
from datetime import timedelta

from carddoor.domain.accounts import accounts
from carddoor.domain.clock import span_in_words
from carddoor.domain.transaction import Transaction
from carddoor.features.moderation.staff import Staff, tidied_reason, with_reason
from carddoor.features.talk import messages, wall
from carddoor.features.talk.lines import WITHDRAWING, TalkLine
from carddoor.plaintext import plural


def remove_lines(
    tx: Transaction, by: Staff, line_ids: Iterable[int], reason: str = ""
) -> list[TalkLine]:
    """Remove these lines, whose words the log keeps. One wrong id refuses them all."""
    removed = [wall.remove(tx, each) for each in dict.fromkeys(line_ids)]
    for line in removed:
        by.check_may_act_on(tx, line.account_id)
        by.log(tx, f'removed a line by "{line.user}" from the wall', with_reason(line.text, reason))
    return removed


def remove_all(
    tx: Transaction, by: Staff, author_id: int | None, span: timedelta | None, reason: str = ""
) -> list[TalkLine]:
    """Remove a player's lines, messages and titles, or everybody's lines, within any span."""
    reason, since = tidied_reason(reason), tx.now - span if span else None
    lately = f" of the last {span_in_words(span)}" if span else ""
    removed = wall.remove_all(tx, author_id, since)
    if author_id:
        by.check_may_act_on(tx, author_id)
        messages.withdraw(tx, author_id, since)
        for withdraw in WITHDRAWING:
            withdraw(tx, author_id, since)
        handle, count = accounts.row_of(tx, author_id).handle, plural(len(removed), "line")
        by.log(tx, f'removed {count} by "{handle}" from the wall, and any messages{lately}', reason)
    elif removed:
        for author in {line.account_id for line in removed}:
            by.check_may_act_on(tx, author)
        by.log(tx, f"removed the wall's {plural(len(removed), 'line')}{lately}", reason)
    return removed
