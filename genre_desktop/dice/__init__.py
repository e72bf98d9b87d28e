"""Dice notation, exact odds and rolling."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from genre_desktop.dice.exact import odds
    from genre_desktop.dice.notation import parse

__all__ = ["odds", "parse"]

# Loaded on first use: the window paints before lark and NumPy are imported.
_HOMES = {"odds": "exact", "parse": "notation"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
