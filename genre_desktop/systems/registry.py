"""The one place that names every game system."""

from typing import Any

import genre_desktop.systems.hackmaster.melee.attack  # noqa: F401 - registers its rules
from genre_desktop.systems.genre.sheet import GenreSheet
from genre_desktop.systems.genre.system import Genre
from genre_desktop.systems.system import Sheet, System

AnySheet = GenreSheet

SYSTEMS: dict[str, System[Any]] = {system.id: system for system in (Genre(),)}


def system_of(sheet: Sheet) -> System[Any]:
    return SYSTEMS[str(sheet.__struct_config__.tag)]
