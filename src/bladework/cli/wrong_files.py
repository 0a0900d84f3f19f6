"""What to say when a command is given one of Bladework's files, but not of a kind that it takes."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bladework.cli.kept_files import folder_of
from bladework.encounter import borrowing, examples
from bladework.encounter.files import FILE_BYTES, contents, unchecked
from bladework.encounter.written import tidied
from bladework.engine import BadInput, slug
from bladework.journal.library import SUFFIX, Library, exported

_AS_ROSTER = 'Name it in an encounter file, as roster = "{name}", and give that file instead.'
ADVICE = {
    "encounter": "an encounter, not a fight that has been played. Start one with `bladework play {file}`.",
    "party": f"a kept party, with nobody to fight. {_AS_ROSTER}",
    "monster": f"a kept monster, with nobody to fight. {_AS_ROSTER}",
    "fighters": (
        "a file of fighters, such as a party or its foes. A fight needs [[fighters]] on at least two "
        "sides, each with its `side`. Add the other side, or name this file in an encounter, as "
        'roster = "{name}".'
    ),
    "house rules": 'a file of house rules. Name it in an encounter file, as house_rules = "{name}".',
    "evening": (
        "an evening of fights. Forecast it on its own, with `bladework forecast {file}`, or play it from the "
        "home page of `bladework table`."
    ),
    "stray evening": (
        "an evening of fights, which works only beside its party and encounters. Put it in {home}/evenings."
    ),
    "history": (
        "a party's history of fights and rests, which is read along with the party. See it on the party's "
        "page, in `bladework table`."
    ),
    "backup": "a zip file, as a backup is. Add what a backup holds with `bladework restore {file}`.",
    "manifest": "a part of a backup. Give the whole zip to `bladework restore`.",
    "id": "a saved fight's id. Give it to play, table, forecast, advise, plan or review.",
    "save": "a saved fight, which goes by its id, as in `bladework play {stem}`.",
    "stray save": (
        "a saved fight. Copy it to {home}/fights, and then give its id, as in `bladework play {stem}`."
    ),
    "export": (
        "an exported fight. Review it with `bladework review {file}`, or import it with "
        "`bladework play {file}`, which gives it an id."
    ),
}
_FIGHTERS = {"party", "monster", "fighters"}
_TAKES = {
    **dict.fromkeys(["fight", "odds", "resolve", "improve", "balance"], frozenset({"encounter"})),
    **dict.fromkeys(["forecast", "advise", "plan"], frozenset({"encounter", "id"})),
    **dict.fromkeys(["play", "table"], frozenset({"encounter", "id", "export"})),
    "check": frozenset({"encounter", "evening", *_FIGHTERS}),
    "review": frozenset({"id", "export"}),
    "restore": frozenset({"backup"}),
}


def wrong_file(command: str, options: Mapping[str, Any]) -> str:
    """For a command that has refused its input: the real cause, if that is a file's kind."""
    given = options.get("files") or [options.get("file") or options.get("id")]
    sets = options.get("sets") or ()
    for at, file in enumerate(map(str, filter(None, given)) if command in _TAKES else ()):
        takes = _TAKES[command] | ({"evening"} if command == "forecast" and not given[1:] else set())
        # Each of these can bring one side its foes.
        if at or options.get("carry") or any("side" in each.lower() for each in sets):
            takes |= _FIGHTERS
        if (kind := _kind(file)) and kind not in takes:
            path, home = Path(file), Library().folder.parent
            typed = f'"{file}"' if " " in file else file
            words = ADVICE[kind].format(file=typed, name=path.as_posix(), stem=path.stem, home=home)
            return f"{file}: this is {words}"
    return ""


def _kind(file: str) -> str:
    path, library = Path(file), Library()
    if not os.path.isfile(path):
        return "id" if file in library else "encounter" if file in examples() else ""
    if path.suffix.lower() == SUFFIX:
        return "save" if path.resolve().parent == library.folder.resolve() else "stray save"
    if path.suffix.lower() == ".zip":
        return "backup"
    with suppress(BadInput):
        if exported(file):
            return "export"
        return _written_kind(
            tidied(dict(unchecked(contents(path, FILE_BYTES), lambda _: None))), folder_of(file)
        )
    return ""


def _written_kind(keys: Mapping[str, Any], folder: str) -> str:
    if "system" not in keys and "fighters" not in keys:
        if "fights" in keys or (folder == "evenings" and "party" in keys):
            return "evening" if folder == "evenings" else "stray evening"
        if keys.keys() == {"version", "events"}:
            return "history"
        if keys.keys() == {"version", "made"}:
            return "manifest"
    if "roster" in keys or "map" in keys or borrowing.sources_of(keys):
        return "encounter"
    sides = {slug(str(tidied(each).get("side", ""))) for each in borrowing.sheets_in(keys)}
    if not sides:
        return "house rules" if "rules" in keys and "fighters" not in keys else ""
    if len(sides - {""}) < 2 and folder in ("parties", "monsters"):
        return "party" if folder == "parties" else "monster"
    return "encounter" if len(sides) > 1 else "fighters"
