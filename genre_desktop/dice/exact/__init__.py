"""The exact odds of an expression, in NumPy."""

from genre_desktop.dice.exact.expressions import odds

__all__ = ["odds"]
