"""The wall, and private messages between players."""
