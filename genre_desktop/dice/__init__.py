"""Dice notation, exact odds and rolling."""
