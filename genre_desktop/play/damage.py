"""Damage and healing, from a sheet or from a fight."""

from typing import Any

from genre_desktop.base.messages import msg
from genre_desktop.campaign.log import Action, Kind
from genre_desktop.dice.rollers import Roller
from genre_desktop.play.sheets import change_sheet
from genre_desktop.systems.registry import system_of
from genre_desktop.systems.system import Changed, Situation


def damage(character_id: str, amount: int) -> Action:
    """A negative amount heals."""

    def change(sheet: Any, situation: Situation, dice: Roller) -> Changed[Any]:
        system = system_of(sheet)
        sheet, consequences = system.damaged(sheet, situation, amount)
        taken = msg("{points} damage", points=amount)
        told = [taken if amount >= 0 else msg("{points} healed", points=-amount), *consequences]
        if pool := system.health(sheet, situation):
            told.append(
                msg("{pool} {left} of {full}", pool=pool.label, left=pool.current, full=pool.full)
            )
        return sheet, tuple(told)

    return change_sheet(character_id, Kind.DAMAGE, change)
