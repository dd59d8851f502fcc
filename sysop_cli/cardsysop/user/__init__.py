import click

from cardsysop.user import browser, edit, export, key, link, listing, membership, shared, show


@click.group(
    commands=[
        listing.list_users,
        show.show,
        membership.add,
        edit.edit,
        export.export,
        membership.delete,
        membership.passwd,
        key.key,
        browser.browser,
        link.link,
        link.unlink,
        shared.shared,
    ]
)
def user() -> None:
    """List, show, add, edit and delete players. A handle may be typed in any letter case; put
    quotes round one that holds a space.

    \b
    Examples:
      cardsysop user list --sort last-call
      cardsysop user show "Ada Marsh"
      cardsysop user edit nightowl
    """
