"""The docs say what the product does."""

import doctest
import re
import shlex

import pytest
from typer.testing import CliRunner

from bladework import encounter
from bladework.cli import application
from bladework.encounter.roster import read_roster
from tests.generated import ROOT, generated
from tests.journal.playing import GM

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


def test_generated_pages_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tests.generated"


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples_run(block):
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "example", None, 0))
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("block", [each for each in blocks("toml") if "[[fighters]]" in each.values[0]])
def test_encounters_load(block):
    assert len(encounter.build(encounter.parse(block.encode())).sides) >= 2


@pytest.mark.parametrize("block", blocks("csv"))
def test_rosters_load(block):
    assert len(read_roster(block.encode(), encounter.game("flare"))) == block.count("\n") - 1


@pytest.mark.parametrize(
    "block",
    [
        each
        for each in blocks("console")
        if each.id.startswith(("README", "tutorial", "commands", "analysis", "advice", "improve"))
    ],
)
def test_commands_print_what_is_shown(block):
    """A line of `...` stands for lines left out."""
    for command, shown in re.findall(r"^\$ bladework (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        printed = " ".join(CliRunner().invoke(application(), shlex.split(command)).stdout.split())
        for line in shown.splitlines():
            assert line.strip() == "..." or " ".join(line.split()) in printed


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_typed_turn_plays_at_the_trolls_bridge(page):
    line = re.search(r"`(ilse [^`]*)`", (ROOT / page).read_text("utf-8"))[1]
    gm = GM(encounter.read("flare-troll-bridge"), seed=1).do("line", text=line)
    gm.until(lambda view: view.round > 1)
    faces = [entry.faces for entry in gm.live.whole_log() if entry.text.startswith("Ilse's")]
    assert faces[faces.index((38,)) + 1] == (7,)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_are_quoted_for_every_shell(page):
    """cmd passes on single quotes and comments, and zsh refuses a bare `*` or `[`."""
    commands = re.findall(r"(?m)(?:^\$ |^|`)((?:bladework|pip|python) [^`\n]*)", page.read_text("utf-8"))
    unquoted = [re.sub(r'"[^"]*"|\[[A-Z-].*', "", command) for command in commands]
    assert not [each for each in unquoted if re.search(r"['#*\[]|&&", each)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]
