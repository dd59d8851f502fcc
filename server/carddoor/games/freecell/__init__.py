"""FreeCell: every card on show, and four cells to hold them while the columns are sorted."""
