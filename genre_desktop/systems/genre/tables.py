"""The types of the tables in resources/rules/genre.toml."""

from typing import Annotated

from msgspec import Meta

from genre_desktop.base.house import Setting
from genre_desktop.base.messages import N_, Choice, msg
from genre_desktop.base.records import Record

Id = Annotated[str, Meta(title=N_("Id"), min_length=1)]
Name = Annotated[str, Meta(title=N_("Name"), min_length=1)]


class Attribute(Record, frozen=True):
    id: Id
    name: Name


class Skill(Record, frozen=True):
    id: Id
    name: Name
    attributes: Annotated[tuple[str, ...], Meta(title=N_("Attributes"), min_length=1)]
    basic: Annotated[bool, Meta(title=N_("Basic"))] = False


class Rank(Choice):
    STUDENT = "student", msg("Student")
    TEACHER = "teacher", msg("Teacher")
    MASTER = "master", msg("Master")


class RankRow(Record, frozen=True):
    rank: Annotated[Rank, Meta(title=N_("Rank"))]
    bonus: Annotated[int, Meta(title=N_("Bonus"), ge=0, le=99)]


class LuckRule(Choice):
    NONE = "none", msg("No Luck")
    STANDARD = "standard", msg("Standard")
    CINEMATIC = "cinematic", msg("Cinematic")

    @property
    def per_point(self) -> int:
        return tuple(LuckRule).index(self)


ATTRIBUTES: Setting[tuple[Attribute, ...]] = Setting("genre.attributes", tuple[Attribute, ...])
SKILLS: Setting[tuple[Skill, ...]] = Setting("genre.skills", tuple[Skill, ...])
RANKS: Setting[tuple[RankRow, ...]] = Setting("genre.ranks", tuple[RankRow, ...])
LUCK_RULE: Setting[LuckRule] = Setting("genre.luck", LuckRule)
