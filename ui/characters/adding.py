"""The ways to add characters."""

from functools import partial

from PySide6.QtWidgets import QMenu

from genre_desktop.base.messages import msg
from genre_desktop.play.characters import new_character
from genre_desktop.systems.registry import SYSTEMS
from ui.desk import Desk
from ui.widgets.controls import add_action


def add_character(desk: Desk, system_id: str) -> None:
    character = new_character(desk.document.campaign, system_id, "")
    desk.document.edit(msg("New character"), lambda campaign: campaign.with_character(character))
    desk.show_character(character.id)


def fill_add_menu(menu: QMenu, desk: Desk) -> None:
    for system in SYSTEMS.values():
        title = msg("New {system} character", system=system.name)
        add_action(menu, title, partial(add_character, desk, system.id))
