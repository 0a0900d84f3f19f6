"""Every test sees the example game as an installed package, and none sees the user's saved fights."""

import atexit
import gc
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

BROWSER_TESTS = Path(__file__).parent / "web" / "browser"

# The rules make many short-lived objects, and each full collection walks all that the tests have cached.
gc.set_threshold(50_000, 20, 100)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _install_example_game():
    source = Path(__file__).parent.parent / "examples" / "fisticuffs"
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    site = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, site)
    info = site / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    points = "".join(
        f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in entries.items())
        for group, entries in project["entry-points"].items()
    )
    (info / "entry_points.txt").write_text(points)
    sys.path += [str(site), str(source)]


_install_example_game()


def _nothing_is_named(config):
    return not (config.option.file_or_dir or config.option.keyword or config.option.markexpr)


# Before `-m` is applied.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A plain `pytest` leaves out the slow tests. Any path, `-k` or `-m` chooses among them all."""
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("slow")
    if _nothing_is_named(config):
        config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker("slow")])
        items[:] = [each for each in items if not each.get_closest_marker("slow")]


def pytest_terminal_summary(terminalreporter, config):
    if _nothing_is_named(config):
        terminalreporter.write_line("The slow tests were left out. Add `-m slow` to run them.")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    # Not `mktemp`, which lists every earlier test's folder to number the next.
    monkeypatch.setenv("BLADEWORK_HOME", tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """The tests make thousands of commits. Those of the real server wait as it does."""
    monkeypatch.setattr("bladework.journal.saves.store.SYNCHRONOUS", "OFF")
