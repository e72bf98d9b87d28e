"""Questions about dice that a campaign keeps."""

from typing import Any

from genre_desktop.base.records import Record


class Query(Record, frozen=True):
    """A dice expression, or a rule's id with its arguments."""

    what: str
    arguments: dict[str, Any] = {}


class Favourite(Record, frozen=True):
    name: str
    query: Query


class Comparison(Record, frozen=True):
    id: str
    name: str
    queries: tuple[Query, ...] = ()
