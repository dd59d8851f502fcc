"""These rules work out the standings from the stored games and totals."""
