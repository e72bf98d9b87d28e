"""Trying another loadout."""

from typing import Any

from msgspec.structs import replace

from genre_desktop.base.house import House
from genre_desktop.systems.hackmaster.combat import SHIELD_STYLES, legal
from genre_desktop.systems.hackmaster.melee.figures import Shield, Style
from genre_desktop.systems.hackmaster.sheet import Loadout


def rearmed(loadout: Loadout, house: House, field: str, value: Any) -> Loadout:
    """With one thing changed, and the style following where it would forbid that."""
    wanted = replace(loadout, **{field: value})
    takes_up_shield = field == "shield" and value is not Shield.NONE
    frees_a_hand = field == "weapon" and loadout.style in (Style.TWO_HANDED, Style.SHIELD_ALONE)
    if frees_a_hand or (takes_up_shield and loadout.style not in SHIELD_STYLES):
        wanted = replace(wanted, style=Style.WEAPON_AND_SHIELD)
    return legal(wanted, house)
