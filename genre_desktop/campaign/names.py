"""Names for quickly made characters."""

from random import Random
from typing import Annotated

from msgspec import Meta

from genre_desktop.base.house import House, Setting
from genre_desktop.base.messages import N_
from genre_desktop.base.sex import Sex

_Names = Annotated[tuple[Annotated[str, Meta(title=N_("Name"))], ...], Meta(min_length=1)]
_GIVEN: dict[Sex, Setting[tuple[str, ...]]] = {
    Sex.FEMALE: Setting("names.women", _Names),
    Sex.MALE: Setting("names.men", _Names),
}
_FAMILIES: Setting[tuple[str, ...]] = Setting("names.families", _Names)
_KOBOLDS: Setting[tuple[str, ...]] = Setting("names.kobolds", _Names)


def random_name(species: str, sex: Sex, house: House, chooser: Random) -> str:
    if species == "kobold":
        return chooser.choice(house[_KOBOLDS])
    return f"{chooser.choice(house[_GIVEN[sex]])} {chooser.choice(house[_FAMILIES])}"
