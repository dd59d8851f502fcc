"""Deleted rows linger in the database's files until it is purged, which holds up every writer."""

from sqlalchemy import delete, select

from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Unpurged


def note_deletion(tx: Transaction) -> None:
    tx.insert(Unpurged, at=tx.now)


def purge_if_owed(site: Site) -> None:
    """Purges once for all the deletions so far. If it raises Unavailable, they stay noted."""
    with site.reading() as tx:
        owed = tx.values(select(Unpurged.id))
    if owed:
        site.database.purge()
        with site.writing() as tx:
            tx.run(delete(Unpurged).where(Unpurged.id.in_(owed)))
