"""The one place that names every game system."""

from typing import Any

from genre_desktop.systems.dnr.sheet import DnrSheet
from genre_desktop.systems.dnr.system import Dnr
from genre_desktop.systems.genre.sheet import GenreSheet
from genre_desktop.systems.genre.system import Genre
from genre_desktop.systems.hackmaster.sheet import HackmasterSheet
from genre_desktop.systems.hackmaster.system import Hackmaster
from genre_desktop.systems.morkalder.sheet import MorkalderSheet
from genre_desktop.systems.morkalder.system import Morkalder
from genre_desktop.systems.system import Sheet, System

AnySheet = GenreSheet | MorkalderSheet | DnrSheet | HackmasterSheet

_ALL: tuple[System[Any], ...] = (Genre(), Morkalder(), Dnr(), Hackmaster())
SYSTEMS = {system.id: system for system in _ALL}


def system_of(sheet: Sheet) -> System[Any]:
    return SYSTEMS[str(sheet.__struct_config__.tag)]
