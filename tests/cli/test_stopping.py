"""A command that is told to stop takes its worker processes with it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import joblib
import psutil
import pytest

from bladework import encounter
from tests.web.serving import real_table

pytestmark = pytest.mark.skipif(
    os.name == "nt" or joblib.cpu_count() < 2, reason="it needs SIGTERM, and a second core to start workers"
)


def soon(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(processes):
    found = []
    for each in processes:
        with suppress(psutil.Error):
            found += [each] if each.is_running() and each.status() != psutil.STATUS_ZOMBIE else []
    return found


@contextmanager
def at_work(process):
    """Gives the process's children, once two of them are well into their tasks."""
    children = psutil.Process(process.pid).children
    soon(lambda: sum(each.cpu_times().user > 1 for each in children()) >= 2)
    workers = children()
    try:
        yield workers
    finally:
        for each in running([*workers, psutil.Process(process.pid)] if process.poll() is None else workers):
            each.kill()


@pytest.mark.slow
def test_balance_keeps_its_work_and_leaves_no_workers():
    command = [sys.executable, "-m", "bladework", "balance", "flare-mob", "--jobs=2", "--budget=20000000"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process, at_work(process) as workers:
        process.terminate()
        assert process.wait(60) == 130
        soon(lambda: not running(workers))
        assert "Run the same command again" in process.stderr.read()


@pytest.mark.slow
def test_the_table_leaves_no_workers(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    with real_table() as (process, client):
        client.post(
            "/reports", json={"encounter": encounter.read("flare-mob"), "effort": 4}
        ).raise_for_status()
        with at_work(process) as workers:
            process.terminate()
            process.wait(60)
            soon(lambda: not running(workers))
