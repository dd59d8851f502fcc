"""The HTTPS recipes in deploy/, run by the real Caddy and nginx with a certificate made here."""

import shutil
import socket
import ssl
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from carddoor.domain.presence import roster
from tests.support.health import DEPLOY
from tests.support.machine import unused_port
from tests.support.terminals import eventually

pytestmark = pytest.mark.slow

NAME = "cards.example.org"


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def make_certificate(directory):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, NAME)])
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    made = made.add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), critical=False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (directory / "fullchain.pem").write_bytes(made.sign(key, hashes.SHA256()).public_bytes(pem))
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (directory / "privkey.pem").write_bytes(secret)


def caddy(directory, port):
    """With no admin port and a certificate of its own, it talks to nobody but the board."""
    here = f"{{\nadmin off\nauto_https off\ndefault_sni {NAME}\n"
    site = f"{NAME}:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem\n"
    recipe = (DEPLOY / "Caddyfile").read_text().replace("\n{\n", f"\n{here}")
    return recipe.replace(f"{NAME} {{\n", site), ["run", "--adapter=caddyfile", "--config=recipe"]


def nginx(directory, port):
    recipe = (DEPLOY / "nginx.conf").read_text().replace(f"/etc/letsencrypt/live/{NAME}/", "")
    recipe = "".join(line for line in recipe.splitlines(keepends=True) if "[::]" not in line)
    for old, new in ((443, port), (80, unused_port())):
        recipe = recipe.replace(f"listen {old}", f"listen 127.0.0.1:{new}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
    whole = f"daemon off; pid pid; events {{}}\nhttp {{\n{scratch}{recipe}}}"
    return whole, ["-p", directory, "-c", "recipe", "-e", "stderr"]


@pytest.mark.parametrize("proxy", [caddy, nginx])
@pytest.mark.parametrize(
    "settings", [f'public_url = "https://{NAME}"\n[ssh]\nproxies = ["127.0.0.1"]']
)
async def test_a_player_joins_and_plays_over_https(site, visit, tmp_path, proxy):
    if not (program := shutil.which(proxy.__name__) or shutil.which(f"/usr/sbin/{proxy.__name__}")):
        pytest.skip(f"{proxy.__name__} is not installed")
    port, log = unused_port(), tmp_path / "log"
    make_certificate(tmp_path)
    recipe, arguments = proxy(tmp_path, port)
    (tmp_path / "recipe").write_text(recipe.replace(":8222", f":{site.ports['web']}"))
    trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    trusting.check_hostname = False
    with log.open("w") as output:
        home = {"HOME": str(tmp_path)}
        process = subprocess.Popen([program, *arguments], cwd=tmp_path, env=home, stderr=output)
    try:
        await eventually(lambda: is_open(port), log.read_text)
        claims = {"Host": NAME, "Origin": f"https://{NAME}", "X-Forwarded-For": "192.0.2.66"}
        visitor = visit("127.0.0.9", port, scheme="https", ssl=trusting, headers=claims)
        answer = await visitor.join("owl")
        assert (answer.status, answer.headers["Set-Cookie"][-6:]) == (303, "Secure")
        call = await visitor.call("tripeaks")
        await call.press("\r", "owl", "22 left")
        # The proxy's word for this caller is a loopback address, which is never believed.
        assert [each.origin.address for each in site.board.read(roster.who)] == ["0.0.0.0"]
        await call.hang_up()
    finally:
        process.terminate()
        process.wait()
