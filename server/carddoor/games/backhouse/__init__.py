"""In Back-house Solitaire, the last four cards of a growing hand are the ones in play."""
