"""What is wrong with some notation, where, and what to write instead."""

from genre_desktop.base.messages import InputError, Message
from genre_desktop.base.records import Record


class Offer(Record, frozen=True):
    """A whole input to put in place of the typed one."""

    text: str
    label: Message


class NotationError(InputError):
    """The fault is at `text[start:end]`, which is empty where something is missing."""

    def __init__(
        self, message: Message, start: int, end: int, offers: tuple[Offer, ...] = ()
    ) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
        self.offers = offers
