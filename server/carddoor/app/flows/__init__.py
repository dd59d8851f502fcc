"""What happens, and in what order. Each flow is a coroutine over the UI port."""
