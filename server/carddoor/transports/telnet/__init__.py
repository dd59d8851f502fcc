"""Telnet, for machines and terminal programs that have no SSH."""
