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


class Memory:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings
        self.rolls: tuple[PastRoll, ...] = self._read("history", tuple[PastRoll, ...])
        self.favourites: tuple[Favourite, ...] = self._read("favourites", tuple[Favourite, ...])

    def remember(self, roll: PastRoll) -> None:
        self.rolls = (roll, *self.rolls)[:MOST_ROLLS]
        self._write("history", self.rolls)

    def keep(self, favourites: tuple[Favourite, ...]) -> None:
        self.favourites = favourites
        self._write("favourites", favourites)

    def _read(self, key: str, kind: Any) -> Any:
        try:
            return msgspec.json.decode(str(self._settings.value(f"dice/{key}", "[]")), type=kind)
        except msgspec.DecodeError:
            return ()

    def _write(self, key: str, records: object) -> None:
        self._settings.setValue(f"dice/{key}", msgspec.json.encode(records).decode())
