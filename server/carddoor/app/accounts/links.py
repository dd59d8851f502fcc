"""Works out the board's address on the web, and makes the link that signs a browser in."""

from urllib.parse import urlsplit

from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.domain.accounts import browsers
from carddoor.domain.accounts.addresses import parse
from carddoor.errors import Refusal


def address_to_share(services: Services, caller: Caller) -> str:
    """Returns a web address that a friend could open, or nothing if none is known."""
    return services.site.settings.web.public_url or caller.web_address


def ways_for_friends(services: Services, caller: Caller, path: str, command: str) -> list[str]:
    """Returns a link and an ssh command, as far as each is known, that need no account."""
    settings, address = services.site.settings, address_to_share(services, caller)
    host = settings.ssh.public_host or urlsplit(settings.web.public_url).hostname or ""
    port = settings.ssh.public_port or services.ssh_port or settings.ssh.port
    host, port = caller.server or (host, port)
    option = f"-p {port} " if port != 22 else ""
    return [f"{address}/{path}"] * bool(address) + [
        f"ssh -t {option}guest@{host} {command}"
    ] * bool(host)


def own_address(services: Services, caller: Caller) -> str:
    """Returns where this caller's own browser can find the board, or nothing if it cannot."""
    if (shared := address_to_share(services, caller)) or not services.web_listening:
        return shared
    host, port = services.web_listening
    name = caller.server[0] if caller.server and not parse(host).is_loopback else "localhost"
    return plain_address(name, port)


def plain_address(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


async def sign_in_link(services: Services, caller: Caller, account_id: int | None) -> str:
    if not (address := own_address(services, caller)):
        raise Refusal("This board is not on the web. Its sysop can turn that on under [web].")
    if account_id is None:
        raise Refusal("A link signs a browser in to your account, and you have none here yet.")
    return f"{address}/link/{await services.db.write(browsers.new_link, account_id)}"
