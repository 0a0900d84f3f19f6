"""The folders of parties, monsters and evenings. Each is one TOML file, which may be unfinished."""

import re
from pathlib import Path
from typing import Any

from bladework.encounter.building import VERSION, check_version
from bladework.encounter.files import to_toml, unchecked
from bladework.encounter.written import Written, tidied
from bladework.engine import BadInput
from bladework.journal import folders
from bladework.journal.errors import Stale
from bladework.journal.kept_encounters import Draft, KeptEncounters

FOLDERS = {"party": "parties", "monster": "monsters", "evening": "evenings"}


class KeptFiles(KeptEncounters):
    suffix = ".toml"

    def __init__(self, home: Path, what: str) -> None:
        super().__init__(home / FOLDERS[what])
        self.what = what

    def decoded(self, document: bytes) -> Written:
        keys = tidied(dict(unchecked(document, lambda _: None)))
        check_version(keys)
        return keys

    def encoded(self, keys: Written) -> bytes:
        try:
            document = to_toml({"version": VERSION} | tidied(keys)).encode()
        except TypeError:
            raise BadInput("a list cannot hold null.") from None
        # What could not be read again is never written.
        self.decoded(document)
        return document

    def untitled(self, names: str) -> str:
        return (self.what == "monster" and names) or super().untitled(names)

    def new_id(self, draft: Draft) -> str:
        """A second file would be one that no encounter uses, so an edit that comes too late is refused."""
        if draft.id:
            raise Stale(f"this {self.what} was changed elsewhere, and has been left so. Open it again.")
        name = named_in(draft.encounter)
        return folders.new_stem(name, self.what)


def named_in(keys: Written) -> str:
    fighters: Any = keys.get("fighters")
    first = fighters[0] if isinstance(fighters, list) and fighters and isinstance(fighters[0], dict) else {}
    return str(keys.get("title") or first.get("name") or first.get("creature") or "")


def reference(kept: KeptEncounters, id: str) -> str:
    """What one kept file calls another."""
    return f"../{kept.folder.name}/{id}{kept.suffix}"


def referred(kept: KeptEncounters, name: Any) -> str:
    """The id in such a name, if it is one for this folder. No other name is ever looked up."""
    pattern = rf"\.\./{kept.folder.name}/([^/]+){re.escape(kept.suffix)}"
    found = isinstance(name, str) and re.fullmatch(pattern, name.replace("\\", "/"))
    return found[1] if found else ""
