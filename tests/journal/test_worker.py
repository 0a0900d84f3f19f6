"""The process in which a table's analysis runs."""

import atexit
import signal

from bladework.journal.advising.worker import Worker


def test_one_that_is_told_to_end_while_ending_goes_quietly(capfd):
    worker = Worker()
    worker.call(atexit.register, signal.raise_signal, signal.SIGTERM)
    worker.close()
    assert not capfd.readouterr().err
