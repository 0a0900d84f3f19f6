"""What the commands say of files and arguments that are not quite clean."""

import json

import pytest

from tests.cli.test_commands import run


@pytest.fixture
def barrow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "Monster,Side,HP,CR,XP\nAnn,party,9,,\nOrc,foes,5,1/2,100\nTotal,,14"
    (tmp_path / "barrow.csv").write_text(rows)
    (tmp_path / "barrow.toml").write_text('system = "flare"\nroster = "barrow.csv"')


@pytest.mark.usefixtures("barrow")
@pytest.mark.parametrize("line", ["check barrow.toml", "fight barrow.toml", "odds barrow.toml Ann Orc"])
def test_what_a_roster_leaves_out_is_told_once(line):
    assert run(line).stderr.splitlines() == [
        "Warning: barrow.csv: Flare does not use these columns: CR and XP.",
        "Warning: barrow.csv: These rows are left out, as subheadings, totals or a count of 0: "
        "Total (row 4).",
    ]


@pytest.mark.usefixtures("barrow")
def test_check_gives_programs_the_warnings_too():
    checked = json.loads(run("check barrow.toml --json").stdout)
    assert checked["warnings"][0].endswith("CR and XP.")
    assert [each["name"] for each in checked["fighters"]] == ["Ann", "Orc"]
