"""This layer holds one caller's session, and the flows that lead them through the board."""
