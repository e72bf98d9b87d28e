"""Parents, children and partners, between characters of any system."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from genre_desktop.base.messages import Choice, InputError, msg
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.lineage import check_lineage
from genre_desktop.campaign.model import Campaign
from genre_desktop.play.birth.children import living_children
from genre_desktop.play.birth.tracker import ADULT_AGE, is_adult, parents_of
from genre_desktop.play.birth.words import child_name


class Tie(Choice):
    PARENT = "parent", msg("Parent")
    PARTNER = "partner", msg("Partner")
    CHILD = "child", msg("Child")


_REVERSED = {Tie.PARENT: Tie.CHILD, Tie.PARTNER: Tie.PARTNER, Tie.CHILD: Tie.PARENT}


def can_have(campaign: Campaign, who: str, tie: Tie) -> bool:
    """Only adults have partners and children."""
    character = campaign.character(who)
    at = campaign.now if character.died is None else character.died
    return tie is Tie.PARENT or is_adult(campaign, character, at)


class Family:
    """A campaign's links, to follow in either direction. Children come eldest first."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._children: defaultdict[str, list[str]] = defaultdict(list)
        self._partners: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for character in campaign.characters:
            for parent in character.parents:
                self._children[parent].append(character.id)
            for partner in character.partners:  # whichever of the two has the link
                self._partners[character.id][partner] = None
                self._partners[partner][character.id] = None

    def parents(self, who: str) -> list[str]:
        return list(dict.fromkeys(self._campaign.character(who).parents))

    def children(self, who: str) -> list[str]:
        return self._eldest_first(self._children[who])

    def partners(self, who: str) -> list[str]:
        return list(self._partners[who])

    def siblings(self, who: str) -> list[str]:
        """Half-siblings too."""
        brood = [child for parent in self.parents(who) for child in self._children[parent]]
        return [child for child in self._eldest_first(brood) if child != who]

    def tied(self, who: str, tie: Tie) -> list[str]:
        by_tie = {Tie.PARENT: self.parents, Tie.PARTNER: self.partners, Tie.CHILD: self.children}
        return by_tie[tie](who)

    def candidates(self, who: str, tie: Tie) -> list[str]:
        """All whom `link` would accept and who do not have this tie already."""
        campaign = self._campaign
        if not can_have(campaign, who, tie):
            return []
        barred = {who, *self.tied(who, tie)}
        if tie is not Tie.PARTNER:
            barred |= _reached(who, self.children if tie is Tie.PARENT else self.parents)
        others = (it.id for it in campaign.characters if it.id not in barred)
        return [it for it in others if can_have(campaign, it, _REVERSED[tie])]

    def _eldest_first(self, ids: Sequence[str]) -> list[str]:
        born = {key: self._campaign.character(key).born for key in ids}
        return sorted(born, key=lambda key: (born[key] is None, born[key] or 0))


def with_newborns(campaign: Campaign) -> tuple[Campaign, dict[str, tuple[str, int]]]:
    """For display, with a stand-in for each living child that has no sheet yet.

    By each stand-in's id: its pregnancy, and its place in the litter.
    """
    stand_ins, litters = [], {}
    for pregnancy in campaign.pregnancies:
        for place, child in enumerate(living_children(pregnancy)):
            if child.character is None:
                key = f"{pregnancy.id}/{place}"
                litters[key] = pregnancy.id, place
                stand_ins.append(
                    Character(
                        key,
                        child_name(campaign, pregnancy, place),
                        campaign.character(pregnancy.mother).sheet,
                        born=pregnancy.ended,
                        parents=parents_of(pregnancy),
                    )
                )
    return replace(campaign, characters=(*campaign.characters, *stand_ins)), litters


def link(campaign: Campaign, who: str, tie: Tie, other: str) -> Campaign:
    """Make `other` a parent, partner or child of `who`."""
    for one, has in ((who, tie), (other, _REVERSED[tie])):
        if not can_have(campaign, one, has):
            raise InputError(
                msg(
                    "Only adults have partners and children, and {who} is under {age}.",
                    who=campaign.character(one).name,
                    age=ADULT_AGE,
                )
            )
    if tie is Tie.CHILD:
        return link(campaign, other, Tie.PARENT, who)
    if tie is Tie.PARTNER:
        if who == other:
            raise InputError(msg("Nobody can be their own partner."))
        return _with(_with(campaign, who, "partners", other), other, "partners", who)
    linked = _with(campaign, who, "parents", other)
    check_lineage(linked.characters)
    return linked


def unlink(campaign: Campaign, who: str, tie: Tie, other: str) -> Campaign:
    if tie is Tie.CHILD:
        return unlink(campaign, other, Tie.PARENT, who)
    if tie is Tie.PARTNER:
        return _without(_without(campaign, who, "partners", other), other, "partners", who)
    return _without(campaign, who, "parents", other)


def _with(campaign: Campaign, who: str, field: str, other: str) -> Campaign:
    character = campaign.character(who)
    if other in (ids := getattr(character, field)):
        return campaign
    return campaign.with_character(replace(character, **{field: (*ids, other)}))


def _without(campaign: Campaign, who: str, field: str, other: str) -> Campaign:
    character = campaign.character(who)
    ids = tuple(key for key in getattr(character, field) if key != other)
    return campaign.with_character(replace(character, **{field: ids}))


def _reached(start: str, step: Callable[[str], list[str]]) -> set[str]:
    reached, frontier = set[str](), {start}
    while frontier := {found for key in frontier for found in step(key)} - reached:
        reached |= frontier
    return reached
