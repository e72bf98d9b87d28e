"""Choosing from a list with dice."""

from collections.abc import Sequence
from typing import TypeVar

from genre_desktop.base.messages import Message
from genre_desktop.dice.questions import Dice

T = TypeVar("T")


def one_of(dice: Dice, options: Sequence[T], why: Message | None = None) -> T:
    return options[dice.total(f"d{len(options)}", why) - 1]
