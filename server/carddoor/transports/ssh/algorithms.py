"""What the server offers. The client chooses from it, by its own order."""

from typing import Any

from asyncssh.kex import get_kex_algs

_MODERN = {
    "kex_algs": [
        "mlkem768x25519-sha256",
        "curve25519-sha256",
        "curve25519-sha256@libssh.org",
        "diffie-hellman-group14-sha256",  # SyncTERM up to 1.9, and libssh2 on Windows
    ],
    "server_host_key_algs": ["ssh-ed25519", "rsa-sha2-512", "rsa-sha2-256"],
    # No ChaCha20: OpenSSH would choose it, and it costs this server the most for each key.
    # CTR and the plain MACs stay for SyncTERM and Dropbear.
    "encryption_algs": ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes256-ctr"],
    "mac_algs": ["hmac-sha2-256-etm@openssh.com", "hmac-sha2-256", "hmac-sha2-512"],
    "compression_algs": ["none"],  # zlib would take more memory than all the rest of a node
}

_LEGACY = {
    "kex_algs": ["ecdh-sha2-nistp256", "diffie-hellman-group14-sha1"],
    "server_host_key_algs": ["ssh-rsa"],
    "encryption_algs": ["aes128-ctr", "aes256-cbc", "aes128-cbc", "3des-cbc"],
    "mac_algs": ["hmac-sha1"],
}


def offered(legacy_clients: bool) -> dict[str, Any]:
    """Returns the algorithms to offer, as keyword options for asyncssh."""
    extra = _LEGACY if legacy_clients else {}
    lists = {name: names + extra.get(name, []) for name, names in _MODERN.items()}
    # ML-KEM is there only if the crypto library was built with it.
    lists["kex_algs"] = [name for name in lists["kex_algs"] if name.encode() in get_kex_algs()]
    return lists | ({"pubkey_signature_algs": "+ssh-rsa"} if legacy_clients else {})
