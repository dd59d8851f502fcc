"""The duel format, with its offers, ratings, lobby and pages."""
