"""The open campaign: edits, undo, and keeping it on disk."""
