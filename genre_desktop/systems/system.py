"""What the rest of the app asks of a game system."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from genre_desktop.base.house import House
from genre_desktop.base.messages import Argument, Choice, Message, msg, verbatim
from genre_desktop.base.modifiers import Explained, Modifier, Part
from genre_desktop.base.records import Record
from genre_desktop.base.sex import Sex
from genre_desktop.dice.rollers import Roller
from genre_desktop.dice.rules import Arguments


class Sheet(Record, frozen=True, tag_field="system"):
    """What a system stores about a character. Its tag is the system's id."""


S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Situation:
    """All from outside the sheet that bears on a character's values now."""

    house: House = field(default_factory=House)
    modifiers: tuple[Modifier, ...] = ()
    overrides: Mapping[str, int] = field(default_factory=dict)
    age: int | None = None
    sex: Sex | None = None
    creating: bool = False
    now: int = 0
    night: int = 1

    def parts(self, *targets: str) -> tuple[Part, ...]:
        """The modifiers on these targets."""
        return tuple(
            Part(modifier.amount, modifier.source, modifier.house)
            for modifier in self.modifiers
            if modifier.target in targets and modifier.amount
        )

    def derived(self, key: str, *parts: Part) -> Explained:
        """A derived value, which the GM may have overridden under this key."""
        return Explained(parts, self.overrides.get(key))


@dataclass(frozen=True)
class Rollable:
    """A value on a sheet, as the roll that it loads. Parameters not `fixed` are the user's."""

    key: str
    label: Message
    value: Explained
    rule: str
    fixed: Arguments
    added: Mapping[str, int] = field(default_factory=dict)  # on top of what the user enters
    most: Mapping[str, int] = field(default_factory=dict)  # such as the Luck that is left
    shown: str = ""  # the value as the sheet writes it, where that is no plain number
    explanation: tuple[Message, ...] = ()  # stands in for `value`'s own


class Derived(NamedTuple):
    key: str
    label: Message
    value: Explained


class Pool(NamedTuple):
    label: Message
    current: int
    full: int

    @property
    def words(self) -> Message:
        return msg("{pool} {left} of {full}", pool=self.label, left=self.current, full=self.full)


class Problem(NamedTuple):
    """A broken creation rule. The GM waives it by `key`; the sheet shows it at `place`."""

    key: str
    place: str
    message: Message


class Section(NamedTuple):
    """Part of a sheet in words, for print and for comparing two versions of a character."""

    title: Message
    columns: tuple[Message, ...]
    rows: tuple[tuple[Message, ...], ...]  # the first cell names the row

    @classmethod
    def of(
        cls, title: Message, columns: tuple[Message, ...], rows: Iterable[Iterable[Argument]]
    ) -> "Section":
        """From cells that may be plain numbers or text."""
        cells = (
            tuple(it if isinstance(it, Message) else verbatim(it) for it in row) for row in rows
        )
        return cls(title, columns, tuple(cells))


class Power(Choice):
    WEAK = "weak", msg("Weak")
    ORDINARY = "ordinary", msg("Ordinary")
    SEASONED = "seasoned", msg("Seasoned")
    HEROIC = "heroic", msg("Heroic")


# A sheet after something happened to it, and what to tell the log.
Changed = tuple[S, tuple[Message, ...]]


class System(ABC, Generic[S]):
    id: str
    name: str
    penetrating = False  # whether its damage dice penetrate

    @abstractmethod
    def new_sheet(self, house: House) -> S: ...

    @abstractmethod
    def rollables(self, sheet: S, situation: Situation) -> tuple[Rollable, ...]: ...

    @abstractmethod
    def physique(self, sheet: S, situation: Situation) -> tuple[int, int]:
        """Constitution and Strength on the 3-18 scale, for the birth rules."""

    def sections(self, sheet: S, situation: Situation) -> tuple[Section, ...]:
        """The whole sheet in words."""
        return ()

    def derived(self, sheet: S, situation: Situation) -> tuple[Derived, ...]:
        """Every value that comes from `Situation.derived`, for the GM to override."""
        return ()

    def changeable(self, sheet: S, house: House) -> Mapping[str, Message]:
        """The targets that a temporary change can have, with their labels."""
        return {}

    def after_roll(
        self, sheet: S, situation: Situation, key: str, arguments: Arguments, result: Any
    ) -> Changed[S]:
        """What rolling one of the `rollables` does to the sheet, such as spending Luck."""
        return sheet, ()

    def after_days(self, sheet: S, situation: Situation, days: int) -> Changed[S]:
        """Recovery over so many midnights, in constant time."""
        return sheet, ()

    def after_night(self, sheet: S, situation: Situation) -> Changed[S]:
        """The end of the game night `situation.night`."""
        return sheet, ()

    def health(self, sheet: S, situation: Situation) -> Pool | None:
        """Hit points or their like, where the system has them."""
        return None

    def damaged(self, sheet: S, situation: Situation, amount: int) -> Changed[S]:
        """Take this off `health`; a negative amount heals."""
        return sheet, ()

    def species(self, sheet: S) -> str:
        """In lower-case English where the app knows it, such as "kobold"."""
        return "human"

    def stated_age(self, sheet: S) -> int | None:
        """The age written on the sheet, for a character who has no date of birth."""
        return None

    def weakened(self, sheet: S) -> S | None:
        """With one point of Constitution lost for good; None where there is no such score."""
        return None

    def copied(self, sheet: S) -> S:
        """For a duplicate of the character: without the work that the original has under way."""
        return sheet

    def renamed(self, sheet: S, names: Mapping[str, str]) -> S:
        """With the present names, by id, of the other characters that it mentions."""
        return sheet

    def relinked(self, sheet: S, known: Container[str]) -> S:
        """Without its links to characters that are not among these ids."""
        return sheet

    def rejoined(self, sheet: S, earlier: S) -> S:
        """Back from a campaign that lacked the others: with the links that `earlier` has."""
        return sheet

    def child_sheet(self, mother: S, other_parent: Sheet | None, house: House) -> S:
        return self.new_sheet(house)

    def problems(self, sheet: S, situation: Situation) -> tuple[Problem, ...]:
        return ()

    def roles(self, house: House) -> Mapping[str, Message]:
        """Templates for non-player characters, by id."""
        return {}

    def generate(self, role: str, power: Power, situation: Situation, dice: Roller) -> S:
        """A plausible sheet for one of the `roles`, within the creation rules."""
        return self.new_sheet(situation.house)
