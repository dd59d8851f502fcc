"""Accounts, games in play, allowances, seasons, standings and nodes, as synchronous code."""
