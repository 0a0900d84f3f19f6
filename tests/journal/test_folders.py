"""A file is written whole or not at all."""

import os

import pytest

from bladework.journal import folders
from bladework.journal.errors import NotStored


def test_two_writers_at_once_do_not_mix_their_files(tmp_path):
    path = tmp_path / "seats.json"
    with folders.drafting(path) as draft:
        draft.write_bytes(b"slow")
        folders.write(path, b"quick", "the seats")
        assert path.read_bytes() == b"quick"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"slow"]


def test_a_failed_write_says_what_was_not_kept_and_leaves_no_draft(tmp_path):
    (path := tmp_path / "seats.json").mkdir()
    with pytest.raises(NotStored, match="cannot keep the seats in"):
        folders.write(path, b"{}", "the seats")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's own folder private in another way")
def test_a_private_file_is_its_owners_alone_even_where_it_replaces_an_ordinary_one(tmp_path):
    path, usual = tmp_path / "seats.json", tmp_path / "usual"
    usual.touch()
    folders.write(path, b"{}", "the seats")
    assert path.stat().st_mode == usual.stat().st_mode
    folders.write(path, b"{}", "the seats", private=True)
    assert path.stat().st_mode & 0o777 == 0o600
