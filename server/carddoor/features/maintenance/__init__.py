"""What callers see of maintenance. Its rules are in the domain, since clocks depend on them."""
