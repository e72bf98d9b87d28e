"""The fields of a contest, under the names of those who take part."""

from dataclasses import replace

from genre_desktop.base.fields import Field
from genre_desktop.base.messages import msg
from genre_desktop.play.offers import Offer

# A side's parameters are called a_modifier, b_modifier and so on.
_LABELS = {
    "modifier": msg("Modifier"),
    "luck": msg("Luck"),
    "bonus": msg("Bonus dice"),
    "penalty": msg("Penalty dice"),
    "pool": msg("Pool point"),
    "plusses": msg("Plusses"),
}


def named_fields(offer: Offer) -> list[Field]:
    """The offer's open fields. A side without a name stays A or B."""

    def named(field: Field) -> Field:
        side, _, what = field.name.partition("_")
        if side not in offer.names or what not in _LABELS:
            return field
        return replace(field, label=msg("{who}: {what}", who=offer.names[side], what=_LABELS[what]))

    return [named(field) for field in offer.open_fields]
