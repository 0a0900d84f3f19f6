from collections import Counter
from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bladework.engine import BadInput, Dice, dice
from bladework.engine.dice import typed_faces
from bladework.engine.figures import percent

handfuls = st.builds(Dice, st.lists(st.integers(1, 8), max_size=4).map(sorted).map(tuple), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("text", "sides", "bonus"),
    [
        ("1D8+3", (8,), 3),
        ("1d8 \u2212 3", (8,), -3),
        ("d%", (100,), 0),
        ("d6", (6,), 0),
        (" 2d6 + 1d4 - 1 ", (6, 6, 4), -1),
        ("3", (), 3),
        ("+2d6", (6, 6), 0),
        ("2W6", (6, 6), 0),
        ("2\u043a6+1", (6, 6), 1),
        ("2\u04146", (6, 6), 0),
        ("2T6 \u2013 1", (6, 6), -1),
        ("k20", (20,), 0),
        ("1 d 8 + 3", (8,), 3),
        ("\uff12\uff44\uff16\uff0b\uff11", (6, 6), 1),
        ("\u0662d\u0666", (6, 6), 0),
        ("1d8\xa0+\xa03 slashing", (8,), 3),
        ("1d8+3 (piercing)", (8,), 3),
        ("7 (1d8 + 3) slashing damage.", (8,), 3),
        ("1d8+3 (7)", (8,), 3),
        ("7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage", (8, 6), 3),
    ],
)
def test_notation(text, sides, bonus):
    assert dice(text) == Dice(sides, bonus)


@pytest.mark.parametrize(
    "text",
    [
        *("1d6 1d20", "", "d", "1d6+", "1d0", "1d8-1d4", "1d6x2", "1.5d6", "1d6 d20", "1d6\xb2", "4d6k3"),
        *("1d8 (1d10)", "1d8 (+3)", "1d6 + STR", "1d3 NL", "1d6 per 25 TMR", "1d6 plus poison", "fire"),
        "1d6 fire 3",
    ],
)
def test_bad_notation_is_never_half_a_roll(text):
    with pytest.raises(BadInput):
        dice(text)


@pytest.mark.parametrize("text", ["999999999d6", "1d1001", "60d6+41d6"])
def test_too_many_dice_are_refused_by_the_limit(text):
    with pytest.raises(BadInput, match="100 dice of 1,000 faces"):
        dice(text)


@given(handfuls)
def test_notation_reads_back(handful):
    assert dice(str(handful)) == handful


@given(handfuls)
def test_totals_agree_with_counting_the_faces(handful):
    throws = product(*(range(1, sides + 1) for sides in handful.sides))
    counted = Counter(sum(faces) + handful.bonus for faces in throws)
    assert handful.totals() == pytest.approx(
        {total: ways / prod(handful.sides) for total, ways in counted.items()}
    )


@pytest.mark.parametrize(
    ("typed", "face"),
    [("90 0", 90), ("00 1", 1), ("00 0", 100), ("07", 7), ("00", 100), ("\uff17\uff13", 73)],
)
def test_percentile_faces(typed, face):
    assert typed_faces(typed, dice("d%")) == (face,)


@pytest.mark.parametrize(
    ("typed", "thrown"),
    [("101", "d%"), ("0", "d%"), ("95 3", "d%"), ("7", "d6"), ("3", "2d6"), ("x", "d6"), ("-1", "d6")],
)
def test_impossible_faces_are_refused(typed, thrown):
    with pytest.raises(BadInput):
        typed_faces(typed, dice(thrown))


def test_a_ten_sided_die_may_show_its_ten_as_zero():
    assert typed_faces("0, 4 10", dice("3d10")) == (10, 4, 10)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (4095 / 4096, ">99.9%"),
        (1, "100%"),
        (0, "0%"),
        (1 / 4096, "<0.1%"),
        (0.2512, "25.1%"),
        (0.999, "99.9%"),
    ],
)
def test_only_certainty_prints_as_certain(chance, shown):
    assert percent(chance) == shown
