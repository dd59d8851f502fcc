"""What a session keeps while it is in a duel, or watching one."""
