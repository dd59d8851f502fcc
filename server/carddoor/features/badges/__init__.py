"""A badge follows from stored games, and a player's card shows theirs."""
