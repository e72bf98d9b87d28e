"""Random dice, typed dice and the enumerator agree on every registered rule."""

import pytest

from genre_desktop.base.house import House
from genre_desktop.dice.enumerator import outcomes
from genre_desktop.dice.rollers import Roller, TypedDice
from genre_desktop.play.rulebook import all_rules


class Watched(Roller):
    """Keeps every face in the order that it fell."""

    def __init__(self, seed):
        super().__init__(seed)
        self.fell = []

    def _source(self, *question, **terms):
        source = super()._source(*question, **terms)

        def next_face(die):
            self.fell.append(source(die))
            return self.fell[-1]

        return next_face


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_each_roll_is_among_the_odds_and_replays_from_its_faces(rule):
    bound = rule.bound({it.name: it.initial for it in rule.parameters if it.required}, House())
    chances = outcomes(bound)
    assert sum(chances.values()) == pytest.approx(1, abs=1e-9)
    for seed in range(20):
        rolled = Watched(seed)
        result = rolled.run(bound)
        assert chances.get(result, 0) > 0
        typed = TypedDice(rolled.fell, seed + 1)
        assert typed.run(bound) == result
        assert typed.story == rolled.story
        typed.finish()
