"""A flow is a coroutine over the UI port, which says what happens and in what order."""
