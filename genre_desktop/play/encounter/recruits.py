"""Who can join a fight, and reading a request such as "Sigrid" or "6 kobolds"."""

import re
from difflib import get_close_matches
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from genre_desktop.base.messages import InputError, msg
from genre_desktop.campaign.character import Character
from genre_desktop.dice.rollers import Roller
from genre_desktop.play.characters import NON_PLAYER_TAG, copy_of, npc
from genre_desktop.play.encounter.count import fight_action
from genre_desktop.play.encounter.muster import enlist, require_places
from genre_desktop.play.encounter.scene import Scene
from genre_desktop.systems.registry import SYSTEMS, system_of
from genre_desktop.systems.system import Power

PARTY, FOES = 1, 2
_NUMBERED = re.compile(r"([0-9]{1,9})\s*(?:[×x*]\s|\s)\s*(.+)")


class Recruit(NamedTuple):
    """A character on the roster, or else a role to make new ones from."""

    name: str
    system: str
    character: Character | None = None
    role: str = ""

    @property
    def label(self) -> str:
        return self.name if self.character else f"{self.name} ({SYSTEMS[self.system].name})"


class Request(NamedTuple):
    recruit: Recruit
    number: int | None = None  # of new characters; None for the roster's own

    @property
    def likely_side(self) -> int:
        character = self.recruit.character
        ours = character and self.number is None and NON_PLAYER_TAG not in character.tags
        return PARTY if ours else FOES


def recruits(scene: Scene) -> list[Recruit]:
    """Of the fight's system, once it has one; the roster comes before the roles."""
    systems = [scene.system] if scene.system else list(SYSTEMS.values())
    roster = [
        Recruit(it.name, system_of(it.sheet).id, it)
        for it in scene.campaign.characters
        if not it.archived and it.died is None and system_of(it.sheet) in systems
    ]
    return roster + [
        Recruit(str(name), system.id, role=role)
        for system in systems
        for role, name in system.roles(scene.house).items()
    ]


def split_number(text: str) -> tuple[int | None, str]:
    numbered = _NUMBERED.fullmatch(text.strip())
    return (int(numbered[1]), numbered[2]) if numbered else (None, text.strip())


def read_request(text: str, among: list[Recruit]) -> Request:
    whole = [it for it in among if it.name.casefold() == text.strip().casefold()]
    number, name = (None, text.strip()) if whole else split_number(text)
    if not name or number == 0:
        raise InputError(msg("Type a name, or a number and a kind, such as “6 kobolds”."))
    found = _matches(name.casefold(), among)
    if not found:
        raise InputError(msg("Nobody who can join this fight is called “{name}”.", name=name))
    if len({it.label for it in found}) > 1 and not (whole and found[0].character):
        labels = tuple(dict.fromkeys(it.label for it in found))[:6]
        raise InputError(msg("“{name}” could be any of these: {names}.", name=name, names=labels))
    return Request(found[0], number if found[0].character else number or 1)


def _matches(name: str, among: list[Recruit]) -> list[Recruit]:
    """By the whole name, a plural of it, its beginning, or the nearest spelling."""
    names = [it.name.casefold() for it in among]
    for fits in (
        lambda own, label: name in (own, label),
        lambda own, label: (
            bool(own)
            and name.startswith(own)
            and name[len(own) :].isalpha()
            and len(name) - len(own) <= 2
        ),
        lambda own, label: label.startswith(name),
    ):
        if found := [it for it in among if fits(it.name.casefold(), it.label.casefold())]:
            return found
    nearest = get_close_matches(name, names, n=1, cutoff=0.7)
    return [it for it in among if it.name.casefold() in nearest]


@fight_action
def recruit(
    scene: Scene, dice: Roller, request: Request, side: int, power: Power = Power.ORDINARY
) -> None:
    """Those who come in numbers get numbered sheets of their own."""
    kind, campaign = request.recruit, scene.campaign
    original = kind.character and campaign.character(kind.character.id)
    if original and request.number is None:
        enlist(scene, dice, [original], side)
        return
    require_places(scene, request.number or 1)
    taken = {it.name for it in campaign.characters if not it.archived}
    names = (name for n in count(1) if (name := f"{kind.name} {n}") not in taken)
    made = [
        replace(copy_of(original, name), player="")
        if original
        else replace(npc(campaign, kind.system, kind.role, power, dice), name=name)
        for name in islice(names, request.number or 1)
    ]
    grown = replace(campaign, characters=(*campaign.characters, *made))
    scene.take((grown, ()))
    enlist(scene, dice, made, side, extra=True)
