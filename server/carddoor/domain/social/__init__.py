"""What players say to each other, and what they learn of each other."""
