from genre_desktop.base.records import Record, value_at, with_entity, with_value_at


class Pack(Record, frozen=True):
    id: str
    pockets: tuple[dict[str, int], ...] = ()


def test_a_changed_copy_shares_the_rest_and_leaves_the_original():
    pack = Pack("a", ({"coins": 1}, {"nails": 2}))
    changed = with_value_at(pack, ("pockets", 0, "coins"), 0)
    assert (changed.pockets[0], pack.pockets[0]) == ({"coins": 0}, {"coins": 1})
    assert changed.pockets[1] is pack.pockets[1]


def test_none_stands_for_a_missing_key():
    emptied = with_value_at(Pack("a", ({"coins": 1},)), ("pockets", 0, "coins"), None)
    assert emptied.pockets == ({},)
    assert value_at(emptied, ("pockets", 0, "coins")) is None


def test_an_entity_keeps_its_place_and_a_new_one_comes_last():
    first, second, filled = Pack("a"), Pack("b"), Pack("a", ({},))
    assert with_entity((first, second), filled) == (filled, second)
    assert with_entity((second,), first) == (second, first)
