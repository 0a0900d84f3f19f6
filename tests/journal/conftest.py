import pytest


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """These tests make thousands of commits. Those of the real server wait as it does."""
    monkeypatch.setattr("bladework.journal.saves.store.SYNCHRONOUS", "OFF")
