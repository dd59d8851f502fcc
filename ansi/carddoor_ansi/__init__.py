"""The shipped .ANS screens."""
