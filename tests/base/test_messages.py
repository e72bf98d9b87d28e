import msgspec
import pytest

from genre_desktop.base.language import number, percent
from genre_desktop.base.messages import Message, msg, plural, term


def test_arguments_fill_the_template():
    message = msg("{who}: {amount:+} on {skills}", who="Åse", amount=-2, skills=(term("Swim"), "x"))
    assert str(message) == "Åse: −2 on Swim, x"


def test_users_text_is_never_read_as_a_template():
    assert str(msg("{who} rolls {n}", who="{n} {0.__class__}", n=3)) == "{n} {0.__class__} rolls 3"


@pytest.mark.parametrize(("count", "words"), [(1, "1 day"), (2, "2 days")])
def test_plural(count, words):
    assert str(plural("{n} day", "{n} days", n=count)) == words


def test_a_nested_message_survives_json():
    message = msg("{a} {b}", a=msg("{x}", x=1.5), b=("c", 2))
    assert msgspec.json.decode(msgspec.json.encode(message), type=Message) == message


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0 %"),
        (1e-78, "< 0.001 %"),
        (0.00046, "0.046 %"),
        (0.015, "1.5 %"),
        (0.0175, "1.8 %"),
        (0.65, "65 %"),
        (0.99979, "99.979 %"),
        (1 - 1e-9, "> 99.999 %"),
        (1, "100 %"),
    ],
)
def test_only_the_impossible_and_the_certain_read_so(chance, text):
    assert percent(chance) == text


def test_numbers_keep_their_zeros_before_the_point():
    assert [number(100), number(100.0), number(0, signed=True)] == ["100", "100", "+0"]
