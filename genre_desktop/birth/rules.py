"""Importing this registers every rule of pregnancy and birth."""

from genre_desktop.birth import checks, delivery, injury

__all__ = ["checks", "delivery", "injury"]
