"""What the dispatcher does in the background, on behalf of all the calls of its process."""
