"""Reading ANSI art."""
