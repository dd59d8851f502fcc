"""A hand says whether its clock is running, so that one which starts again starts afresh."""

from carddoor.store.migrations.altering import altering

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    with altering("hand") as batch:
        batch.alter_column("clock_from", nullable=True)
