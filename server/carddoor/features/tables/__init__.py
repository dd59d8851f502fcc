"""Shared tables: matches whose seats play hands together, with the house in any empty seat."""
