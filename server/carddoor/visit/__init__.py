"""What the screens and text mode share: the caller, their seat, and the way to the club."""
