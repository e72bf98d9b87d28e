"""Whole-number sums that many rules need."""


def clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def divided_up(total: int, divisor: int) -> int:
    return -(-total // divisor)
