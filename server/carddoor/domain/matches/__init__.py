"""Matches: any number of seats that play the same deals, under the rules of a format."""
