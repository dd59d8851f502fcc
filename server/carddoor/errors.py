"""The one kind of error that is meant for people."""


class Refusal(Exception):
    """Something cannot be done, and the message says why in words fit to show as they are."""
