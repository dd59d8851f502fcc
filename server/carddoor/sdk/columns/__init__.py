"""This package serves games that build columns in alternating colours and send cards home."""
