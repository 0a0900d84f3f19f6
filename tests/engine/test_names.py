import pytest

from bladework.engine import BadInput, find

KNOWN = ["Zoë", "al'Thor", "battle axe", "two-handed sword", "twin-blow", "all-out-defense", "Orc", "Orc 12"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Zoe", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("al\u2019Thor", "al'Thor"),
        ("Al Thor", "al'Thor"),
        ("Battleaxe", "battle axe"),
        ("2 handed sword", "two-handed sword"),
        ("two\u2011handed sword", "two-handed sword"),
        ("Twin Blows", "twin-blow"),
        ("All\u2013out defence", "all-out-defense"),
        ("orc\uff11\uff12", "Orc 12"),
    ],
)
def test_a_name_is_found_however_it_is_spelled(typed, meant):
    assert find(typed, KNOWN, "name") == meant


def test_the_exact_spelling_comes_first():
    assert [find(name, ["Zoë", "Zoe"], "name") for name in ("zoe", "zoë")] == ["Zoe", "Zoë"]


@pytest.mark.parametrize(
    ("typed", "known"), [("Zoé", ["Zoë", "Zoe"]), ("Orcs", KNOWN), ("Orc 1 2", KNOWN), ("-1", ["1"])]
)
def test_a_spelling_that_could_be_another_name_is_refused(typed, known):
    with pytest.raises(BadInput, match="unknown name"):
        find(typed, known, "name")
