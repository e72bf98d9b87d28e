"""Physical dice, and the story of what they showed."""

from collections.abc import Callable

from genre_desktop.base.language import notation, number
from genre_desktop.base.messages import Choice, Message, msg
from genre_desktop.base.records import Record


class Die(Record, frozen=True):
    """A die whose faces run from low to high."""

    high: int
    low: int = 1

    @property
    def name(self) -> str:
        return "dF" if self == FUDGE else f"d{self.high}"


FUDGE = Die(1, -1)

# Gives the next face: at random, or as somebody typed it.
FaceSource = Callable[[Die], int]


class Mark(Choice):
    DROPPED = "dropped", msg("dropped")
    REROLLED = "rerolled", msg("rerolled")
    EXPLODED = "exploded", msg("exploded")
    CLAMPED = "clamped", msg("clamped")
    SUCCESS = "success", msg("success")
    FAILURE = "failure", msg("failure")


class Face(Record, frozen=True, gc=False):
    die: str
    value: int
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        marks = ", ".join(str(mark.label) for mark in self.marks)
        return f"{number(self.value)} ({marks})" if marks else number(self.value)


class Throw(Record, frozen=True, gc=False):
    """One roll of some dice. It has no faces when a player called out only the total."""

    notation: str
    total: int
    faces: tuple[Face, ...] = ()
    why: Message | None = None
    notes: tuple[Message, ...] = ()

    def __str__(self) -> str:
        words = f"{self.why}: {notation(self.notation)}" if self.why else notation(self.notation)
        if len(self.faces) > 1:
            words += f" [{', '.join(map(str, self.faces))}]"
        return "; ".join((f"{words} = {number(self.total)}", *map(str, self.notes)))
