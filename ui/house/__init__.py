"""The House rules page."""
