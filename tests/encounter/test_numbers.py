import pytest

from bladework.encounter.reading import Reader
from bladework.engine import BadInput
from bladework.engine.shapes import Shape

WRITTEN = {
    13: ["13 (2d8+4)", "2d8 + 4 (13)", "13 [2W8+4]", "13 (natural armor)", "13 (+1)", "13 hp", "13*", "'13"],
    30: ["30 ft.", "30ft", "30\u2032", "30\u2019", "30 feet", "30,0", "3.0E+01", "30 %", "30' (10')"],
    3: ["+3", "+ 3", "+3 to hit", "x3", "\xd73", "3x", "3 dice", "3 slashing", "\uff0b\uff13", "03"],
    -2: ["\u22122", "\u2013 2", "\u20142", "\uff0d\uff12", "\u200e-2"],
    12: ["\uff11\uff12", "\u0661\u0662", "\u06f1\u06f2", "\u0967\u0968", "\u0e51\u0e52"],
    1200: ["1 200", "1\u202f200", "1'200", "1,200.00", "1.200,00"],
}


@pytest.mark.parametrize(("text", "number"), [(text, each) for each in WRITTEN for text in WRITTEN[each]])
def test_a_number_is_read_however_it_is_written(text, number):
    assert Reader({}).read(text, Shape("whole")) == number


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d8+4", "is a roll.* average, 13"),
        ("9 m", "not in feet"),
        ("+3 (16)", "a modifier and then a score"),
        ("1,200", "thousands or a fraction"),
        *(
            (text, "whole number")
            for text in ["7/12", "1-4", "2\xb2", "1\xbd", "(3)", "3 4", "3 (+1) 4", "2k"]
        ),
    ],
)
def test_what_could_be_another_number_is_refused(text, words):
    with pytest.raises(BadInput, match=words):
        Reader({}).read(text, Shape("whole"))
