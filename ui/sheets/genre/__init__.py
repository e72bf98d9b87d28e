"""The GENRE sheet."""
