"""The `carddoor` program."""
