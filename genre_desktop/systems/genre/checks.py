"""The d20 check."""

from typing import Annotated

from msgspec import Meta

from genre_desktop.base.house import House
from genre_desktop.base.messages import N_, Choice, Message, msg
from genre_desktop.base.records import Record
from genre_desktop.dice.questions import Dice
from genre_desktop.dice.rules import rule
from genre_desktop.systems.genre.tables import LUCK_RULE

Value = Annotated[int, Meta(title=N_("Value"), ge=-999, le=999, examples=[12])]
Modifier = Annotated[int, Meta(title=N_("Modifier"), ge=-999, le=999)]
Luck = Annotated[int, Meta(title=N_("Luck"), ge=0, le=99)]


class Outcome(Choice):
    FUMBLE = "fumble", msg("Fumble")
    FAILURE = "failure", msg("Failure")
    SUCCESS = "success", msg("Success")
    PERFECT = "perfect", msg("Perfect")


class Check(Record, frozen=True):
    outcome: Annotated[Outcome, Meta(title=N_("Outcome"))]
    effect: Annotated[int, Meta(title=N_("Effect"))] = 0


def useful_luck(modified: int, house: House) -> int:
    """The most points that add anything, as Luck cannot lift a value above 20."""
    per_point = house[LUCK_RULE].per_point
    return max(0, -((modified - 20) // per_point)) if per_point else 0


def target(value: int, modifier: int, luck: int, house: House) -> int:
    modified = value + modifier
    return max(modified, min(20, modified + luck * house[LUCK_RULE].per_point))


def _caption(value: int, modifier: int, luck: int, house: House) -> Message:
    return msg("d20 at or under {target}", target=target(value, modifier, luck, house))


_CHECK = msg("The check")
_FUMBLE = msg("A fumble if this fails too")
_PERFECT = msg("Perfect if this is under the value")
_EXTRA = msg("Extra effect for a perfect")


@rule(
    "genre.check", msg("GENRE check"), success=(Outcome.SUCCESS, Outcome.PERFECT), caption=_caption
)
def check(
    dice: Dice, value: Value, modifier: Modifier = 0, luck: Luck = 0, *, house: House
) -> Check:
    """Roll a d20 at or under the value. The effect is the die, so higher is better."""
    needed = target(value, modifier, luck, house)
    die = dice.total("d20", _CHECK)
    if die > needed:
        fumbled = die == 20 and not dice.at_most("d20", needed, _FUMBLE)
        return Check(Outcome.FUMBLE if fumbled else Outcome.FAILURE)
    effect = die + max(0, value - 20)
    if die == min(needed, 20) and (needed > 20 or dice.at_most("d20", needed - 1, _PERFECT)):
        return Check(Outcome.PERFECT, effect + dice.total("d10", _EXTRA))
    return Check(Outcome.SUCCESS, effect)
