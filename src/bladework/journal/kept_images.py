"""The images of the builder's encounters. Each is one file, however many encounters name it, so a request
carries only its name."""

import os
import re
from pathlib import Path

from bladework.encounter import images
from bladework.encounter.images import Image
from bladework.encounter.written import Written
from bladework.engine import BadInput
from bladework.engine.errors import within
from bladework.journal import folders

PREFIX = "images/"
"""Their folder, from that of the kept encounters. So one of those is still a file that any command reads."""


class KeptImages:
    def __init__(self, encounters: Path) -> None:
        self.folder = encounters / PREFIX

    def path(self, written: str) -> Path | None:
        """The file for an encounter's `image`. No name but one of our own making is ever looked up."""
        found = re.fullmatch(rf"{PREFIX}([0-9a-f]{{32}}\.(?:png|jpeg|webp))", written)
        return self.folder / found[1] if found and os.path.isfile(self.folder / found[1]) else None

    def keep(self, image: Image) -> str:
        """Gives what an encounter calls it."""
        if not self.path(written := PREFIX + image.name):
            folders.write(self.folder / image.name, image.data, "an image")
        return written

    def of(self, encounter: Written) -> Image | None:
        """The image that an encounter holds or names."""
        if not (written := images.image_in(encounter)):
            return None
        with within("map"), within("image"):
            if images.is_embedded(written):
                return images.from_embedded(written)
            if not (path := self.path(written)):
                raise BadInput(f"{written[:100]!r} is another file, which cannot be opened from here.")
            return images.checked(path.read_bytes())

    def taken_from(self, encounter: Written) -> Written:
        """The same, with an image that it holds in full kept here and named instead."""
        if images.is_embedded(images.image_in(encounter)) and (image := self.of(encounter)):
            return images.with_image(encounter, self.keep(image))
        return encounter
