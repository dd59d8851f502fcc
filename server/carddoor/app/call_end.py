"""A call ends with a reason for the log, and words for the caller."""

from typing import NamedTuple


class CallEnd(NamedTuple):
    reason: str  # for the log
    words: str = ""  # for the caller


FAULT = CallEnd("fault", "Sorry, something went wrong with this call.")
GONE = CallEnd("account deleted", "The sysop has removed this account, or joined it to another.")
