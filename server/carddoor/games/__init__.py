"""The rules. Pure functions over immutable state: no I/O and no clock."""
