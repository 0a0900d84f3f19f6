import pytest

from bladework import encounter
from bladework.journal.errors import NoSuchFight, NotStored, Unreadable
from bladework.journal.kept_encounters import Draft, KeptEncounters
from tests.journal.playing import boxers


@pytest.fixture
def encounters(tmp_path):
    return KeptEncounters(tmp_path / "encounters")


def test_a_draft_is_an_encounter_file_that_is_rewritten_in_place(encounters):
    first = encounters.keep(Draft(boxers()))
    assert encounters.keep(Draft(boxers(title="Rematch"), first.id, first.stamp)).id == first.id
    assert [(each.title, each.contents) for each in KeptEncounters(encounters.folder).listed()] == [
        ("Rematch", "Ash, Birch")
    ]
    assert encounter.load(str(encounters.folder / f"{first.id}.json")).title == "Rematch"


def test_two_tabs_on_one_draft_lose_nothing(encounters):
    opened = encounters.keep(Draft(boxers()))
    for title in ("One", "Two"):
        encounters.keep(Draft(boxers(title=title), opened.id, opened.stamp))
    assert sorted(each.title for each in encounters.listed()) == ["One", "Two"]


def test_a_damaged_draft_hides_no_other_and_can_be_set_aside(encounters):
    encounters.keep(Draft(boxers()))
    (encounters.folder / "torn.json").write_bytes(b'{"title": "\xff')
    assert sorted(each.title for each in encounters.listed()) == ["An encounter that cannot be read", "Bout"]
    with pytest.raises(Unreadable):
        encounters.open("torn")
    encounters.discard("torn")
    assert (encounters.folder / "discarded" / "torn.json").exists()


def test_an_id_names_nothing_outside_the_folder(encounters, tmp_path):
    encounters.keep(Draft({}))
    (tmp_path / "other.json").write_text("{}", encoding="utf-8")
    with pytest.raises(NoSuchFight):
        encounters.open("../other")
    assert encounters.keep(Draft({}, "../other", encounters.keep(Draft({})).stamp)).id.startswith(
        "encounter-"
    )


def test_a_disk_that_takes_nothing_is_reported(encounters):
    encounters.folder.touch()
    with pytest.raises(NotStored):
        encounters.keep(Draft(boxers()))
