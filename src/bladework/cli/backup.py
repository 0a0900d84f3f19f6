"""`bladework backup` and `bladework restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bladework.cli.common import Json, emit, say
from bladework.engine import BadInput, counted
from bladework.engine.errors import within


def backup(file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="A new file to write.")]) -> None:
    """Back up every fight, encounter, party, monster and evening as one zip."""
    from bladework.campaign.backup import back_up
    from bladework.campaign.folder import Campaign

    campaign = Campaign()
    try:
        with file.open("xb") as out:
            try:
                files = back_up(campaign, out)
            except BaseException:
                out.close()
                file.unlink()
                raise
    except FileExistsError:
        raise BadInput(f"{file} is there already, and has been left as it is. Give a new name.") from None
    except OSError as error:
        raise BadInput(f"cannot write {file}: {error.strerror}.") from None
    say(f"Backed up {counted(files, 'file')} from {campaign.home} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="A backup.")], json: Json = False
) -> None:
    """Add what is in a backup. Nothing that you have is changed."""
    from bladework.campaign import restore as restoring
    from bladework.campaign.folder import Campaign

    with within(str(file)):
        try:
            with file.open("rb") as source:
                found = restoring.restore(Campaign(), source)
        except OSError as error:
            raise BadInput(f"cannot be read: {error.strerror}.") from None
    if json:
        emit(found)
        return
    say(found.message)
    for name, new in found.both_kept.items():
        say(f"  The backup's {name} is now {new}.")
