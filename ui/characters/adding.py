"""The ways to add characters."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from genre_desktop.play.characters import new_character
from genre_desktop.systems.registry import SYSTEMS
from ui.characters import handover
from ui.characters.quick import QuickCharacters
from ui.desk import Desk
from ui.widgets.controls import add_action


def add_character(desk: Desk, system_id: str) -> None:
    character = new_character(desk.document.campaign, system_id, "")
    desk.document.edit(msg("New character"), lambda campaign: campaign.with_character(character))
    desk.show_character(character.id)


def show_quick_characters(desk: Desk, window: QWidget) -> None:
    dialog = QuickCharacters(desk, window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()


def fill_add_menu(menu: QMenu, desk: Desk, window: QWidget) -> None:
    for system in SYSTEMS.values():
        title = msg("New {system} character", system=system.name)
        add_action(menu, title, partial(add_character, desk, system.id))
    menu.addSeparator()
    add_action(
        menu, tr("Quick non-player characters…"), partial(show_quick_characters, desk, window)
    )
    add_action(menu, tr("Import a character…"), partial(handover.import_character, desk, window))
