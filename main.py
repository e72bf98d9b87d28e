"""Genre Desktop: the window, or a command."""
