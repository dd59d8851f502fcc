"""Back-house Solitaire: play the last four cards of a hand that grows from the deck."""
