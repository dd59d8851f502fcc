"""The SSH transport: sign-in, bounds, and the channel adapter."""
