"""RLogin (RFC 1282), by which a member board sends its callers here."""
