"""A game's options say whether it was dealt face down, so the column that copied that goes."""

from carddoor.store.migrations.altering import altering

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    with altering("game") as batch:
        batch.drop_column("face_down")
