"""The language in use: its catalogue, and how it writes numbers, chances and dice."""

import re
from gettext import GNUTranslations, NullTranslations
from math import floor, log10

import resources

LANGUAGES = {"en": "English", "sv": "Svenska", "nb": "Norsk bokmål", "da": "Dansk"}

_catalogue = NullTranslations()
_nordic = False


def use(code: str) -> None:
    global _catalogue, _nordic
    _nordic = code != "en"
    _catalogue = NullTranslations()
    if _nordic:
        with (resources.ROOT / "translations" / f"{code}.mo").open("rb") as file:
            _catalogue = GNUTranslations(file)


def tr(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def tr_plural(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def number(value: float, *, signed: bool = False, decimals: int = 2) -> str:
    """With at most so many decimals, and a true minus sign."""
    nudged = abs(value) * (1 + 1e-14)  # so that a half rounds up, though a float falls just short
    text = str(abs(value)) if isinstance(value, int) else f"{nudged:.{decimals}f}"
    if "." in text:
        text = text.rstrip("0").rstrip(".").replace(".", "," if _nordic else ".")
    sign = "−" if value < 0 and text != "0" else "+" if signed else ""
    return sign + text


def notation(text: str) -> str:
    """Dice as the language writes them: 3T6 in the Nordic ones. The parser reads both."""
    return re.sub(r"(?<![a-zA-MO-Z])d(?=[\d%FN(])", "T", text) if _nordic else text


def percent(chance: float, *, certain: bool | None = None) -> str:
    """A chance that reads 0 % or 100 % only when it is.

    A float cannot tell 1 from 1 - 1e-20, so a caller that knows says whether it is `certain`.
    """
    if certain is None:
        certain = chance > 1 - 1e-14
    if certain or chance <= 0:
        return "100 %" if certain else "0 %"
    from_edge = min(chance, 1 - chance) * 100
    if from_edge < 0.001:
        return (
            f"< {number(0.001, decimals=3)} %"
            if chance < 0.5
            else f"> {number(99.999, decimals=3)} %"
        )
    return f"{number(chance * 100, decimals=max(1, 1 - floor(log10(from_edge))))} %"
