"""Ctrl+C prints no traceback, however early it comes."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

WHILE_LOADING = """
import signal, sys
from importlib.metadata import EntryPoint

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, what: (event, *what[:1]) == ("import", "typer") and signal.raise_signal(2))
EntryPoint("bladework", sys.argv.pop(), "console_scripts").load()()
"""
IN_A_WORKER = """
import signal
from bladework.analysis.workers import share_out

def held(): return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])
print(*share_out(held, [(), ()], 2), held())
"""


def python(*words):
    return subprocess.run([sys.executable, "-c", *words], capture_output=True, text=True, check=False)


def test_while_the_command_is_loading():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    ended = python(WHILE_LOADING, project["scripts"]["bladework"])
    assert (ended.returncode, ended.stderr) == (130, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no masks of signals")
def test_workers_leave_it_to_their_parent_from_birth():
    assert python(IN_A_WORKER).stdout.split() == ["True", "True", "False"]
