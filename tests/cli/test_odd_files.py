"""What the commands say of files and arguments that are not quite clean."""

import json
import os
import subprocess
import sys

import pytest

from bladework import encounter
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


@pytest.mark.parametrize(
    "line",
    [
        "check flare-duel --set Aldric.name=a\udcff",
        "balance flare-duel --vary Aldric.name=a,b\udcff",
        "check half.json",
        "play half.json",
    ],
    ids=ascii,
)
def test_half_a_character_is_refused_before_anything_would_store_it(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "half.json").write_text(json.dumps({**encounter.read("flare-duel"), "title": "a\ud800"}))
    assert "half of a character" in run(line, code=2).stderr


def test_a_stray_byte_at_the_prompt_does_not_stop_a_fight():
    done = subprocess.run(
        [sys.executable, "-m", "bladework", "play", "flare-duel"],
        input=b'note caf\xe9\nadd name="Zo\xeb", side="red"\nquit\n',
        env={**os.environ, "PYTHONIOENCODING": "utf-8:strict"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Zo\ufffd".encode() in done.stdout.partition(b"side=")[2].partition(b"\n")[2]
