"""Who is on, and word between them."""
