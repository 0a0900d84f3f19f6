"""Cores, clusters, threads and interrupts never change an answer."""

import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from bladework.analysis import workers
from bladework.analysis.balance import Verdict, csv, html
from bladework.engine.errors import BadInput
from tests.balance.bouts import brawl, report_on

SWEEP = {"vary": ["*.health=4..7"], "seed": 5}


@pytest.fixture(scope="module")
def whole():
    return report_on(brawl(winded_bonus=2), **SWEEP)


def again(**options):
    return report_on(brawl(winded_bonus=2), **SWEEP | options)


def test_two_cores_give_the_same_report(whole):
    assert again(jobs=2) == whole


def test_another_seed_gives_another(whole):
    assert again(seed=6).study.plain != whole.study.plain


def test_threads_give_the_same_page(whole):
    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(lambda _: html(again()), range(2))) == {html(whole)}


def local_cluster(size):
    return LocalCluster(
        n_workers=size, threads_per_worker=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )  # fmt: skip


def tasks_done(dask_worker):
    return dask_worker.state.executed_count


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_report(whole):
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        assert again(scheduler=cluster.scheduler_address) == whole
        assert sum(client.run(tasks_done).values()) > 4


def test_a_cluster_without_workers_is_an_error():
    with local_cluster(0) as cluster, pytest.raises(BadInput, match="has no workers"):
        again(scheduler=cluster.scheduler_address)


@pytest.mark.slow
def test_a_cluster_that_dies_is_an_error_and_the_finished_work_is_kept(whole, tmp_path):
    with local_cluster(2) as cluster:

        def close_midway(done, total):
            if done > total / 8:
                cluster.close()

        with pytest.raises(BadInput, match="lost"):
            again(scheduler=cluster.scheduler_address, progress=close_midway, resume=tmp_path)
    assert list(tmp_path.iterdir())
    assert again(resume=tmp_path) == whole


def test_a_dead_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="no Dask scheduler answers"):
            again(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_missing_extra_is_an_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"bladework\[cluster\]"):
        again(scheduler="never-reached")


def test_progress_rises_to_its_total():
    told = []
    again(progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)


@pytest.fixture
def tasks_run(monkeypatch):
    """Counts tasks, and presses Ctrl-C in the one that `limit` names."""

    def counted(task):
        if len(counted.seen) == counted.limit:
            raise KeyboardInterrupt
        counted.seen.append(type(task).__name__)
        return task.run()

    counted.seen, counted.limit = [], None
    monkeypatch.setattr(workers, "_run_task", counted)
    return counted


def test_an_interrupted_sweep_keeps_its_finished_cells_and_a_rerun_goes_on(whole, tasks_run, tmp_path):
    again()
    every, tasks_run.seen = tasks_run.seen, []
    tasks_run.limit = every.index("Visit") + 2
    partial = again(resume=tmp_path)
    assert partial.partial
    assert partial.study == whole.study
    assert [point.study for point in partial.sweep.points] == [
        *(each.study for each in whole.sweep.points[:2]),
        None,
        None,
    ]
    tasks_run.limit = None
    assert again(resume=tmp_path) == whole
    assert tasks_run.seen == every
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "change", [{"seed": 6}, {"sets": ["Ash.skill=4"]}, {"actor": "blue"}, {"budget": 50_000}]
)
def test_kept_work_is_not_used_for_another_request(tasks_run, tmp_path, change):
    tasks_run.limit = 8
    again(resume=tmp_path)
    tasks_run.limit = None
    assert again(resume=tmp_path, **change) == again(**change)


def test_a_damaged_file_of_kept_work_is_passed_over(whole, tasks_run, tmp_path):
    tasks_run.limit = 8
    again(resume=tmp_path)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:-20])
    tasks_run.limit = None
    assert again(resume=tmp_path) == whole


@pytest.mark.parametrize("limit", [0, 4, 7, 20, 30])
def test_a_run_stopped_anywhere_can_still_be_shown(tasks_run, limit):
    tasks_run.limit = limit
    report = again()
    assert "<b>Partial.</b>" in html(report)
    assert all(line.endswith(",True") for line in csv(report).splitlines()[1:])


def test_a_run_can_be_stopped_from_another_thread_and_gives_no_early_verdict():
    stop = threading.Event()
    stop.set()
    report = again(stop=stop)
    assert report.partial
    assert report.study.of("haymaker").verdict is Verdict.UNFINISHED
