import pytest

from bladework import encounter
from bladework.rulebook import contents, rulebook


@pytest.mark.parametrize("game", encounter.game_names())
def test_the_contents_hold_each_section_once_in_sorted_groups(game):
    book = rulebook(encounter.game(game))
    groups = {name: [each.title for each in group] for name, group in contents(book).items()}
    assert sorted(title for titles in groups.values() for title in titles) == sorted(s.title for s in book)
    assert groups["Rules"].pop(0) == "How it plays"
    assert "Switches" in groups["Tables"]
    assert groups["Maneuvers"]
    assert all(titles == sorted(titles, key=str.casefold) for titles in groups.values())
