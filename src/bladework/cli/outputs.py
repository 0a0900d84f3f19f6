"""The files that a command is asked to write."""

import os
from collections.abc import Iterable
from pathlib import Path

from bladework.cli.common import errors
from bladework.engine.errors import BadInput
from bladework.engine.names import printable


def check_outputs(sources: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Find what would go wrong before the work is done, not after."""
    taken = {os.path.realpath(path) for path in sources}
    for path in outputs:
        if os.path.realpath(path) in taken:
            raise BadInput(f"{path}: this command already reads or writes that file. Give another name.")
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            raise BadInput(f"{path}: cannot be written: name a file in a folder that exists.")
        taken.add(os.path.realpath(path))


def write(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_text(text, encoding=encoding, newline="")
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    errors.print(printable(f"Wrote {path}."), soft_wrap=True)
