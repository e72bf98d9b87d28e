"""The rolls and favourites that belong to the app, whichever campaign is open."""

from typing import Any

import msgspec
from PySide6.QtCore import QSettings

from genre_desktop.base.messages import Message
from genre_desktop.base.records import Record
from genre_desktop.campaign.queries import Favourite, Query
from genre_desktop.dice.faces import Throw

MOST_ROLLS = 100


class PastRoll(Record, frozen=True):
    """`again` loads it once more, for `character` if she is in the open campaign."""

    again: Favourite
    character: str | None
    query: Query  # with all that the sheet added
    what: Message
    words: Message
    luck: tuple[Message, ...]
    throws: tuple[Throw, ...]


def with_favourite(favourites: tuple[Favourite, ...], new: Favourite) -> tuple[Favourite, ...]:
    """In order of name; it replaces one of the same name."""
    kept = [*without_favourite(favourites, new.name), new]
    return tuple(sorted(kept, key=lambda favourite: favourite.name.casefold()))


def without_favourite(favourites: tuple[Favourite, ...], name: str) -> tuple[Favourite, ...]:
    return tuple(favourite for favourite in favourites if favourite.name != name)


def store(settings: QSettings, key: str, records: object) -> None:
    settings.setValue(f"dice/{key}", msgspec.json.encode(records).decode())


def recall(settings: QSettings, key: str, kind: Any) -> Any:
    """None if nothing that can be read was stored."""
    try:
        return msgspec.json.decode(str(settings.value(f"dice/{key}", "")), type=kind)
    except msgspec.DecodeError:
        return None


class Memory:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings
        self.rolls: tuple[PastRoll, ...] = recall(settings, "history", tuple[PastRoll, ...]) or ()
        self.favourites: tuple[Favourite, ...] = (
            recall(settings, "favourites", tuple[Favourite, ...]) or ()
        )

    def remember(self, roll: PastRoll) -> None:
        self.rolls = (roll, *self.rolls)[:MOST_ROLLS]
        store(self._settings, "history", self.rolls)

    def keep(self, favourites: tuple[Favourite, ...]) -> None:
        self.favourites = favourites
        store(self._settings, "favourites", favourites)
