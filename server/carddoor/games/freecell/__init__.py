"""In FreeCell every card is on show, and four cells hold cards while the columns are sorted."""
