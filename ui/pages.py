"""The one place that names every page, sheet and tab. Each is imported when first shown."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from genre_desktop.base.messages import N_
from genre_desktop.birth.tables import TRACKER
from genre_desktop.play.birth.tracker import can_track


class Page(NamedTuple):
    id: str
    title: str
    widget: str  # "module:Class"
    needs_campaign: bool = True
    offered: Callable[[Any], bool] = lambda _: True  # given the campaign, or a tab's CharacterModel


# Built as Class(desk).
PAGES = (
    Page("characters", N_("Characters"), "ui.characters.page:CharacterPage"),
    Page(
        "pregnancies",
        N_("Pregnancies"),
        "ui.birth.page:PregnanciesPage",
        offered=lambda campaign: campaign.house[TRACKER],
    ),
    Page("encounter", N_("Encounter"), "ui.encounter.page:EncounterPage"),
    Page("odds", N_("Odds"), "ui.odds.page:OddsPage", needs_campaign=False),
    Page("log", N_("Log"), "ui.log.page:LogPage"),
    Page("house", N_("House rules"), "ui.house.page:HousePage"),
)

# By system id; built as Class(model), with a CharacterModel.
SHEETS = {
    "genre": "ui.sheets.genre.sheet:GenreSheetView",
    "morkalder": "ui.sheets.morkalder.sheet:MorkalderSheetView",
    "dnr": "ui.sheets.dnr.sheet:DnrSheetView",
    "hackmaster": "ui.sheets.hackmaster.sheet:HackmasterSheetView",
}

# Beside every system's sheet; built as Class(model).
CHARACTER_TABS = (
    Page("story", N_("Story"), "ui.characters.story:StoryTab"),
    Page("changes", N_("Changes"), "ui.characters.changes:ChangesTab"),
    Page("family", N_("Family"), "ui.family.tab:FamilyTab"),
    Page(
        "pregnancy",
        N_("Pregnancy"),
        "ui.birth.tab:PregnancyTab",
        offered=lambda model: can_track(model.campaign, model.character),
    ),
)

# Between a character's header and the tabs; built as Class(model), and each hides itself.
CHARACTER_STRIPS = ("ui.birth.strip:PregnancyStrip", "ui.characters.changes:ChangesStrip")


def build(widget: str, argument: object) -> QWidget:
    built: QWidget = resolve_name(widget)(argument)
    return built
