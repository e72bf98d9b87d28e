"""The DNR sheet."""
