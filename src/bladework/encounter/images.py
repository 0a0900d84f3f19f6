"""The picture that may lie under a map's grid. No rule reads it."""

import base64
import re
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from typing import Any

from msgspec import Struct

from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.names import slug

EMBEDDED_BYTES = limits.IMAGE_BYTES * 4 // 3 + 100
"""The most that an image adds to a file that holds it in base64."""
EMBEDDED = rb"data:image/[a-z+]{1,20};base64,[A-Za-z0-9+/=]*+"
TOO_LARGE = f"the image passes the limit of {limits.IMAGE_BYTES // 10**6} MB. Save a smaller copy."

_TOO_FINE = (
    f"the image passes the limit of {limits.IMAGE_PIXELS // 10**6} million pixels. Save a smaller copy."
)
_KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "WEBP": "webp"}
"""Some cameras' JPEGs have a second frame, and Pillow calls those MPO."""


class Image(Struct, frozen=True):
    name: str
    """Made from its contents, with its kind after the dot."""
    data: bytes

    @property
    def media_type(self) -> str:
        return f"image/{self.name.rpartition('.')[2]}"

    def embedded(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


def checked(data: bytes) -> Image:
    """Its kind and size are read from its own header. Its pixels are never unpacked."""
    # Imported here, since few encounters have an image.
    from PIL import Image as Pillow

    if len(data) > limits.IMAGE_BYTES:
        raise BadInput(TOO_LARGE)
    try:
        with Pillow.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as picture:
            kind, pixels = _KINDS[picture.format or ""], picture.width * picture.height
            picture.verify()
    except (Pillow.DecompressionBombError, Pillow.DecompressionBombWarning):
        raise BadInput(_TOO_FINE) from None
    except (OSError, SyntaxError, ValueError, LookupError):
        raise BadInput("this is not a PNG, JPEG or WebP image, or it is damaged.") from None
    if pixels > limits.IMAGE_PIXELS:
        raise BadInput(_TOO_FINE)
    return Image(f"{sha256(data).hexdigest()[:32]}.{kind}", data)


def is_embedded(written: str) -> bool:
    return written.startswith("data:")


def from_embedded(written: str) -> Image:
    try:
        data = base64.b64decode(re.sub(r"\s", "", written.partition(";base64,")[2]), validate=True)
    except ValueError:
        raise BadInput("its base64 is damaged. Name an image file here instead.") from None
    return checked(data)


def image_in(encounter: Mapping[str, Any]) -> str:
    """What stands at `image` under `[map]`, if that is text."""
    battle_map = encounter.get(_spelled("map", encounter))
    written = battle_map.get(_spelled("image", battle_map)) if isinstance(battle_map, Mapping) else None
    return written if isinstance(written, str) else ""


def with_image(encounter: Mapping[str, Any], written: str) -> dict[str, Any]:
    """For an encounter that has an image. Its map comes last, so that a file's base64 hides nothing."""
    rest = dict(encounter)
    battle_map = rest.pop(key := _spelled("map", rest))
    return rest | {key: {**battle_map, _spelled("image", battle_map): written}}


def _spelled(key: str, table: Mapping[str, Any]) -> str:
    return next((each for each in table if slug(each) == key), key)
