"""The schema. A change here needs a migration, and a test holds the two equal.

Times are UTC. Days are the board's own. Ids are never reused.
"""

from carddoor.store.schema.accounts import (
    Account,
    Ban,
    DoorIdentity,
    MemberBoard,
    PendingKey,
    PublicKey,
    Unpurged,
)
from carddoor.store.schema.browsers import SignInLink, StoredBrowser
from carddoor.store.schema.columns import Moment
from carddoor.store.schema.games import DailyDeal, Mode, StoredGame
from carddoor.store.schema.matches import (
    RatingMark,
    StoredContest,
    StoredHand,
    StoredMatch,
    StoredRating,
    StoredSeat,
)
from carddoor.store.schema.moderation import (
    BlockedWord,
    StoredAnnouncement,
    StoredAnswer,
    StoredReport,
    StoredSanction,
)
from carddoor.store.schema.presence import (
    Call,
    LogEntry,
    Node,
    Process,
    StoredClosure,
    StoredNotice,
)
from carddoor.store.schema.rewards import BadgeTally, DealCode, GradedDeal
from carddoor.store.schema.scores import (
    Correction,
    DayTotal,
    FormTotal,
    Reset,
    Season,
    SeasonTotal,
    StoredSummary,
)
from carddoor.store.schema.talk import Message, WallLine
