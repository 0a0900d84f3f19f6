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


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    # Not `mktemp`, which lists every earlier test's folder to number the next.
    monkeypatch.setenv("BLADEWORK_HOME", tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """The tests make thousands of commits. Those of the real server wait as it does."""
    monkeypatch.setattr("bladework.journal.saves.store.SYNCHRONOUS", "OFF")
