"""Moderation gives a sysop and their moderators the means to run a public room."""
