"""The league in which member boards compete."""
