"""Matches: any number of seats play the same deals, under a format such as the duel."""
