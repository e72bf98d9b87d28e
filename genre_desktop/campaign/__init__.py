"""The stored value, its log and history, and the file that holds them."""
