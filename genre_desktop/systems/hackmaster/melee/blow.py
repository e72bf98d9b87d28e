"""One blow or shot, from the attack roll to the wound."""

from bisect import bisect_right
from typing import NamedTuple

from genre_desktop.base.messages import Choice, Message, msg
from genre_desktop.dice.questions import Dice, bind
from genre_desktop.systems.hackmaster.melee.tables import ShieldRow

# Who throws: the `by` of each question.
ATTACKER, DEFENDER, GM = "attacker", "defender", "gm"

CLEAN_MISS = 10  # how far ahead a defence must be to keep a blow off the shield
BREAKAGE_MODIFIERS = (6, 0, -6)
SECONDS_PER_POINT = 5
FEET_PER_STEP = 5

ATTACK, DEFENCE, DAMAGE = msg("Attack"), msg("Defence"), msg("Damage")
_WHY = {
    "attack": ATTACK,
    "defence": DEFENCE,
    "shield": msg("The shield’s roll to hold"),
    "gm": msg("The GM’s roll against the shield"),
}
_COVER = msg("Shield cover")
_SHIELD_DAMAGE = msg("Shield damage")
_TRAUMA = msg("Trauma check")
_NATURALS = {face: msg("natural {face}", face=face) for face in (1, 19, 20)}


class Outcome(Choice):
    MISS = "miss", msg("Miss")
    SHIELD = "shield", msg("Shield hit")
    HIT = "hit", msg("Hit")


class Roll(NamedTuple):
    die: str
    bonus: int = 0

    @property
    def notation(self) -> str:
        return f"{self.die}{self.bonus:+}" if self.bonus else self.die

    def natural(self, total: int) -> Message | None:
        """A first die that the GM should know of. It follows from a called total too."""
        face = min(total - self.bonus, 20 if self.die == "d20p" else 2)
        return _NATURALS.get(face)


class Blow(NamedTuple):
    attack: Roll
    defence: Roll
    damage: str
    shield_damage: str
    armour: int
    shield: ShieldRow | None = None
    cover: int | None = None  # only for a missile: the least d20 on which the shield covers


class Harm(NamedTuple):
    outcome: Outcome
    damage: int = 0  # before any reduction
    wound: int = 0
    breaks: bool = False


def _signed(dice: Dice, roll: Roll, sign: int, why: str, by: str) -> int:
    total = dice.total(roll.notation, _WHY[why], by)
    if why in ("attack", "defence") and (natural := roll.natural(total)):
        dice.note(natural)
    return sign * total


def margin_of(dice: Dice, blow: Blow) -> int:
    """Attack less defence."""
    return dice.sum_of(
        bind(_signed, blow.attack, 1, "attack", ATTACKER),
        bind(_signed, blow.defence, -1, "defence", DEFENDER),
    )


def outcome_at(blow: Blow, margin: int) -> Outcome:
    """What a margin gives, before a shield's cover against a missile."""
    if margin > 0:
        return Outcome.HIT
    blocked = blow.shield and blow.cover is None and margin > -CLEAN_MISS
    return Outcome.SHIELD if blocked else Outcome.MISS


def _exchange(dice: Dice, blow: Blow) -> Outcome:
    return outcome_at(blow, margin_of(dice, blow))


def _shield_holds(dice: Dice, modifier: int) -> bool:
    own = bind(_signed, Roll("d20p", modifier), 1, "shield", DEFENDER)
    return dice.sum_of(own, bind(_signed, Roll("d20p"), -1, "gm", GM)) >= 0


def _breaks(dice: Dice, shield: ShieldRow, damage: int) -> bool:
    step = bisect_right(shield.breakage, damage)
    if 0 < step <= len(BREAKAGE_MODIFIERS):
        return not dice.call(_shield_holds, BREAKAGE_MODIFIERS[step - 1])
    return step > 0


def harm_of(dice: Dice, blow: Blow, outcome: Outcome) -> Harm:
    """All that follows the exchange of attack and defence."""
    if outcome is Outcome.MISS:
        return Harm(outcome)
    covered = blow.cover is not None and not dice.at_most("d20", blow.cover - 1, _COVER, DEFENDER)
    if blow.shield and (covered or outcome is Outcome.SHIELD):
        damage = max(0, dice.total(blow.shield_damage, _SHIELD_DAMAGE, ATTACKER))
        wound = max(0, damage - blow.shield.reduction - blow.armour)
        return Harm(Outcome.SHIELD, damage, wound, _breaks(dice, blow.shield, damage))
    damage = max(0, dice.total(blow.damage, DAMAGE, ATTACKER))
    return Harm(Outcome.HIT, damage, max(0, damage - blow.armour))


def strike(dice: Dice, blow: Blow) -> Harm:
    # The exchange is asked without the damage, so that its odds serve every weapon.
    exchange = blow._replace(damage="", shield_damage="", armour=0)
    return harm_of(dice, blow, dice.call(_exchange, exchange))


def seconds_disabled(dice: Dice, constitution: int) -> int:
    """The trauma check, for a wound above the threshold of pain."""
    return SECONDS_PER_POINT * max(0, dice.total("d20", _TRAUMA, DEFENDER) - constitution // 2)


def first_second(dice: Dice, die: int, modifier: int, why: Message, by: str = "") -> int:
    """Initiative."""
    return max(1, dice.total(Roll(f"d{die}", modifier).notation, why, by))


def feet_knocked_back(damage: int, step: int) -> int:
    return FEET_PER_STEP * (damage // step)
