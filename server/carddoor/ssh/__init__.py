"""The SSH server: listener, sign-in, limits and the channel adapter."""
