"""The images under maps. Each one's name is made from its contents, so a browser fetches it once."""

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, RawBody
from msgspec import Struct

from bladework.encounter import images
from bladework.encounter.images import Image
from bladework.engine import limits
from bladework.journal.kept_images import PREFIX
from bladework.web.app_state import WithAppState


class Uploaded(Struct):
    image: str
    """For `image` under `map`, in any encounter that is sent to this table."""


def _served(image: Image | None, name: str) -> Response[bytes]:
    if not image or image.name != name:
        raise NotFoundException("there is no such image.")
    headers = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(image.data, media_type=image.media_type, headers=headers)


@post("/images", sync_to_thread=True, request_max_body_size=limits.IMAGE_BYTES)
def upload_image(app_state: WithAppState, body: RawBody) -> Uploaded:
    """Keep a PNG, JPEG or WebP image, sent as the request's body."""
    return Uploaded(app_state.library.images.keep(images.checked(body)))


@get("/images/{name:str}", sync_to_thread=True, media_type="image/*")
def kept_image(app_state: WithAppState, name: FromPath[str]) -> Response[bytes]:
    """An image that was uploaded."""
    path = app_state.library.images.path(PREFIX + name)
    return _served(Image(name, path.read_bytes()) if path else None, name)


@get("/fights/{id:str}/images/{name:str}", sync_to_thread=True, media_type="image/*")
def fight_image(app_state: WithAppState, id: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    """The image under a fight's map."""
    return _served(app_state.library.open(id).image(), name)


@get("/players/images/{name:str}", sync_to_thread=True, media_type="image/*")
def players_image(app_state: WithAppState, name: FromPath[str]) -> Response[bytes]:
    """The image under the map of the fight that the players are watching."""
    live = app_state.watched()
    return _served(live.image() if live else None, name)


router = Router("/", tags=["images"], route_handlers=[upload_image, kept_image, fight_image, players_image])
