import socket

import pytest

from carddoor.config.limits import Limits
from carddoor.runtime.listening import listen, notice_dead_lines


def test_what_is_written_to_a_caller_is_sent_at_once():
    with (
        listen("127.0.0.1", 0) as listening,
        socket.create_connection(listening.getsockname()),
        listening.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_every_address_means_the_ipv4_ones_on_a_machine_without_ipv6(monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    monkeypatch.setattr(  # so that the test opens no public port
        socket, "create_server", lambda address, **options: asked.append(address) or socket.socket()
    )
    listen("::", 2222).close()
    assert asked == [("0.0.0.0", 2222)]


@pytest.mark.skipif(not hasattr(socket, "TCP_KEEPIDLE"), reason="it stands in for macOS's name")
def test_quiet_lines_are_probed_as_soon_where_the_option_has_the_name_that_macos_uses(monkeypatch):
    option = socket.TCP_KEEPIDLE
    monkeypatch.delattr(socket, "TCP_KEEPIDLE")
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", option, raising=False)
    with listen("127.0.0.1", 0) as listening:
        notice_dead_lines(listening, Limits())
        assert listening.getsockopt(socket.IPPROTO_TCP, option) == 27
