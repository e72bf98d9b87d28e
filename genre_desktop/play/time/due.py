"""Something that lies ahead in game time."""

from typing import NamedTuple

from genre_desktop.base.messages import Message
from genre_desktop.campaign.log import Kind


class Due(NamedTuple):
    at: int
    message: Message  # with the character's name, and without the date
    character: str
    waiting: bool = False  # it needs the GM, and `at` is the deadline
    kind: Kind = Kind.TIME
    secret: bool = False  # the players do not know the date
