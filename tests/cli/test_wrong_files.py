"""A command that is given a file of another kind says what it is, and what to do with it."""

import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bladework import encounter
from bladework.cli import application
from bladework.journal.actions import Seating
from bladework.journal.library import Library, home
from bladework.journal.saves import export

KEPT = Path(__file__).parent.parent / "campaign"
COMMANDS = {
    "forecast": "", "fight": "", "odds": "A B", "resolve": "A B strike", "advise": "A", "improve": "A",
    "plan": "", "balance": "", "play": "", "table": "--port 0 --no-browser", "check": "", "review": "",
    "restore": "",
}  # fmt: skip
KINDS = {
    "parties/company.toml": ("a kept party", 'roster = "parties/company.toml"', "check"),
    "monsters/ogre.toml": ("a kept monster", "roster =", "check"),
    "sideless.toml": ("a file of fighters", "`side`", "check"),
    "rules.toml": ("a file of house rules", 'house_rules = "rules.toml"', ""),
    "evenings/friday.toml": ("an evening", "bladework forecast evenings/friday.toml", "check forecast"),
    "friday.toml": ("an evening", "Put it in", ""),
    "parties/history/company.json": ("a party's history", "party's page", ""),
    "backup-1.zip": ("a zip file", "bladework restore backup-1.zip", "restore"),
    "fights/mine.sqlite": ("a saved fight", "its id, as in `bladework play mine`", ""),
    "theirs.sqlite": ("a saved fight", "Copy it to", ""),
    "mine": ("a saved fight's id", "Give it to play", "play table forecast advise plan review"),
    "export.json": ("an exported fight", "bladework review export.json", "play table review"),
}


@pytest.fixture
def refusal(monkeypatch):
    shutil.copytree(KEPT / "version-1", home(), dirs_exist_ok=True)
    monkeypatch.chdir(home())
    live = Library().start(encounter.read("flare-duel"), Seating(paused=True))
    Path("export.json").write_bytes(export.as_json(live))
    for copy in ("fights/mine.sqlite", "theirs.sqlite"):
        shutil.copy(live.path, copy)
    for file in (KEPT / "backup-1.zip", "evenings/friday.toml"):
        shutil.copy(file, ".")
    Path("sideless.toml").write_text('system = "flare"\n[[fighters]]\nname = "Hild"\n')
    Path("rules.toml").write_text("[rules]\nround_limit = 9\n")

    def refusal(line):
        result = CliRunner().invoke(application(line.split()[:1]), line.split())
        assert result.exit_code == 2, line
        return result.stderr

    return refusal


def test_every_command_names_every_kind_of_file_that_it_does_not_take(refusal):
    for file, (what, advice, takers) in KINDS.items():
        for command in COMMANDS.keys() - takers.split():
            said = refusal(f"{command} {file} {COMMANDS[command]}")
            assert (f"{file}: this is {what}" in said, advice in said) == (True, True), (command, said)
    for line in ("review encounters/den.json", "review flare-duel", "restore encounters/den.json"):
        assert "this is an encounter" in refusal(line)
    assert "on its own" in refusal("forecast flare-duel evenings/friday.toml")


def test_a_file_of_the_right_kind_keeps_its_own_mistake(refusal):
    assert "side is missing" in refusal("check sideless.toml")
    assert "plays Flare" in refusal("forecast flare-duel monsters/ogre.toml")
    assert "Nobody" in refusal("advise mine Nobody")
    Path("half.toml").write_text(encounter.starter("flare").replace("\nside =", "\n# side =", 1))
    assert "side is missing" in refusal("forecast half.toml")
