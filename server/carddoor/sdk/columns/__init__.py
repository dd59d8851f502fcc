"""What games share that build columns down in alternating colours, and send cards home by suit."""
