from typing import Annotated

import pytest
from msgspec import Meta

from genre_desktop.base.fields import describe
from genre_desktop.base.messages import InputError
from genre_desktop.base.sex import Sex

LUCK = Annotated[int, Meta(title="Luck", ge=-5, le=99)]
HELPERS = Annotated[tuple[LUCK, ...], Meta(max_length=2)]


@pytest.mark.parametrize(
    ("annotation", "given", "value"),
    [
        (LUCK, " −5 ", -5),
        (LUCK, "+99", 99),
        (LUCK | None, "", None),
        (LUCK | None, "  ", None),
        (LUCK | None, 0, 0),
        (float, "2,5", 2.5),
        (bool, "No", False),
        (bool, True, True),
        (Sex, "Female", Sex.FEMALE),
        (HELPERS, "10, 12,", (10, 12)),
        (HELPERS, [10], (10,)),
        (HELPERS, "", ()),
        (tuple[float, ...], "2,5; 3", (2.5, 3.0)),
    ],
)
def test_reading(annotation, given, value):
    assert describe("it", annotation).read(given) == value


@pytest.mark.parametrize(
    ("annotation", "given", "cause"),
    [
        *((LUCK, it, "Luck must be a whole number") for it in ("", "٣", "²", "1_0", "9" * 5000)),
        (LUCK, "-6", "at least −5"),
        (LUCK | None, "100", "at most 99"),
        (float, "nan", "a number"),
        (bool, "1", "one of yes, no"),
        (HELPERS, "1,2,3", "at most 2 values"),
        (HELPERS, "10 12", "whole number"),
        (Annotated[str, Meta(min_length=1)], " ", "cannot be empty"),
    ],
)
def test_a_refusal_names_its_cause(annotation, given, cause):
    with pytest.raises(InputError, match=cause):
        describe("it", annotation).read(given)


def test_an_outer_annotation_narrows_an_inner_one():
    field = describe("it", Annotated[LUCK, Meta(ge=3)])
    assert (str(field.label), field.low, field.high, field.initial) == ("Luck", 3, 99, 3)
