"""A GENRE character's derived values, each with its explanation."""

from genre_desktop.base.messages import msg, term
from genre_desktop.base.modifiers import AGILITY, Explained, Part
from genre_desktop.systems.genre.sheet import GenreSheet
from genre_desktop.systems.genre.tables import LUCK_RULE, RANKS, Attribute, LuckRule, Skill
from genre_desktop.systems.system import Pool, Situation


def _divided_up(total: int, divisor: int) -> int:
    return -(-total // divisor)


def attribute_value(sheet: GenreSheet, attribute: Attribute) -> Explained:
    return Explained((Part(sheet.score(attribute.id), term(attribute.name)),))


def skill_value(sheet: GenreSheet, situation: Situation, skill: Skill) -> Explained:
    rank = sheet.ranks.get(skill.id)
    if rank is None and not skill.basic:
        return situation.derived(skill.id, Part(0, msg("without a rank")))
    scores = [sheet.score(attribute) for attribute in skill.attributes]
    base = Part(_divided_up(sum(scores), 2 * len(scores)), msg("base"))
    bonus = (Part(row.bonus, row.rank.label) for row in situation.house[RANKS] if row.rank is rank)
    return situation.derived(skill.id, base, *bonus)


def passing_changes(situation: Situation, attributes: tuple[str, ...]) -> tuple[Part, ...]:
    """Temporary changes reach a skill at full size: the largest rise, and the largest fall."""
    changes = [
        Explained(situation.parts(attribute, AGILITY if attribute == "VIGH" else attribute))
        for attribute in attributes
    ]
    rise = max(changes, key=lambda change: change.total)
    fall = min(changes, key=lambda change: change.total)
    return (*(rise.parts if rise.total > 0 else ()), *(fall.parts if fall.total < 0 else ()))


def full_toughness(sheet: GenreSheet, situation: Situation) -> Explained:
    strength, vitality = sheet.score("STY"), sheet.score("VIT")
    reason = msg("as half of Strength {sty} and Vitality {vit}", sty=strength, vit=vitality)
    return situation.derived("toughness", Part(_divided_up(strength + vitality, 2), reason))


def toughness(sheet: GenreSheet, situation: Situation) -> Pool:
    full = full_toughness(sheet, situation).total
    return Pool(msg("Toughness"), full - sheet.damage, full)


def luck(sheet: GenreSheet, situation: Situation) -> Pool:
    full = 0 if situation.house[LUCK_RULE] is LuckRule.NONE else sheet.luck
    return Pool(msg("Luck"), max(0, full - sheet.luck_spent), full)
