"""Pregnancy and birth, for an adult character of any system."""
