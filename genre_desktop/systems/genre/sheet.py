"""What is stored about a GENRE character."""

from typing import Annotated

from msgspec import Meta

from genre_desktop.systems.genre.tables import Rank
from genre_desktop.systems.system import Sheet

AVERAGE = 10
HIGHEST_SCORE = 99
Score = Annotated[int, Meta(ge=0, le=HIGHEST_SCORE)]
Lost = Annotated[int, Meta(ge=0)]


class GenreSheet(Sheet, frozen=True, tag="genre"):
    attributes: dict[str, Score] = {}
    ranks: dict[str, Rank] = {}
    luck: Score = AVERAGE
    wealth: Score = AVERAGE
    luck_spent: Lost = 0
    damage: Lost = 0

    def score(self, attribute: str) -> int:
        return self.wealth if attribute == "wealth" else self.attributes.get(attribute, AVERAGE)
