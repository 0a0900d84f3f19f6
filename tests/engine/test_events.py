"""Events that only fill in blanks."""

import pytest

import bladework
from bladework.engine import Wording
from bladework.engine.played import PlayedTable


@pytest.fixture
def table():
    return PlayedTable(bladework.load("flare-skirmish"))


@pytest.mark.parametrize(
    ("blank", "value", "shown"),
    [
        ("{x:+}", 2, "+2"),
        ("{x:#round}", 1, "1 round"),
        ("{x:#health level}", 3, "3 health levels"),
        ("{x:#die}", 2, "2 dice"),
        ("{x:#success}", 0, "0 successes"),
        ("{x:feet}", 1, "1 foot"),
        ("{x:feet}", 5, "5 feet"),
        ("{x:spoken}", "great-blow", "great blow"),
        ("{x:a}", "all-out-attack", "an all out attack"),
        ("{x}", "{who} {0}", "{who} {0}"),
    ],
)
def test_a_blank_is_filled_in_its_format(table, blank, value, shown):
    event = Wording(blank, cost=blank)(table.fighters[0], x=value)
    assert event.words() == event.public() == event.cost() == shown


def test_the_log_knows_every_fighter_in_a_blank(table):
    first, second, third, fourth = table.fighters[:4]
    wording = Wording("{by} holds {who} at {bonus:+}.", effect="held", public="{who} is held.")
    table.tell(wording(second, by=first, bonus=2, helpers=(fourth, third)))
    [entry], [event] = table.log, table.events
    assert (entry.text, entry.public) == (f"{first} holds {second} at +2.", f"{second} is held.")
    assert (entry.fighters, event.effect) == ((1, 0, 3, 2), "held")
