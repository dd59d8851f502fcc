"""One file a screen: a view of state, and its keys."""
