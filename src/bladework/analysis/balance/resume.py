"""What an interrupted run had finished, kept for a rerun of the very same work."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from bladework.analysis.workers import Done, SharedPool
from bladework.engine.system import AnySystem


class Unfinished:
    """The file is named for the request and for every line of Bladework and of the game, so that nothing
    stale can be found under it. Keeping it is a courtesy: a folder that cannot be used stops nothing."""

    def __init__(self, folder: Path, system: AnySystem, request: object) -> None:
        digest = hashlib.sha256(ascii((request, sys.version)).encode())
        for package in (sys.modules["bladework"], type(system)):
            for source in sorted(Path(inspect.getfile(package)).parent.rglob("*.py")):
                digest.update(source.read_bytes())
        self._file = folder / f"{digest.hexdigest()}.pickle"

    def load(self) -> list[Done]:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return list(pickle.loads(self._file.read_bytes()))
        return []

    @contextmanager
    def keeping(self, pool: SharedPool) -> Iterator[None]:
        """Keep the pool's finished work, unless the run within gets to its end."""
        try:
            yield
        except BaseException:
            self._keep(pool.finished)
            raise
        if pool.interrupted:
            self._keep(pool.finished)
        else:
            with suppress(OSError):
                self._file.unlink()

    def _keep(self, finished: Sequence[Done]) -> None:
        if len(finished) <= len(self.load()):
            return
        with suppress(OSError):
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.write_bytes(pickle.dumps(finished))
