"""In Klondike the player turns up the face-down cards, drawing one or three at a time."""
