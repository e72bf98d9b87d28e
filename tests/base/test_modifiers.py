from genre_desktop.base.messages import verbatim
from genre_desktop.base.modifiers import Explained, Part

BASE, WOUND = Part(6, verbatim("base")), Part(-2, verbatim("wound"), house=True)


def test_the_words_give_the_sum():
    value = Explained((BASE,)).plus(WOUND)
    assert (value.total, str(value)) == (4, "6 base − 2 wound (house value)")
    assert not value.overridden


def test_a_wound_counts_on_top_of_the_gms_value_even_of_zero():
    overridden = Explained((BASE,), 0)
    assert (overridden.total, str(overridden)) == (0, "0 set by the GM, in place of 6 base")
    wounded = overridden.plus(WOUND)
    assert (wounded.total, wounded.overridden) == (-2, True)
