"""Every failure as `{"error": "a plain message"}`, with the status that fits."""

import logging
import re
from typing import Any

from litestar import Response
from litestar.exceptions import HTTPException, NotFoundException, ValidationException
from msgspec import Struct

from bladework.engine import BadInput
from bladework.journal.errors import NoSuchFight, NotStored, Stale, Unavailable, Unreadable
from bladework.journal.validation import plainly
from bladework.web.seats.kept import NoSuchSeat

_STATUS = {NoSuchFight: 404, NoSuchSeat: 404, Stale: 409, Unreadable: 422, Unavailable: 503, NotStored: 507}
_STOCK = {
    404: "there is nothing at this address.",
    405: "this address does not take that method.",
    413: "the request is too large.",
}
"""In place of the framework's own messages."""


class Problem(Struct):
    error: str


def explained(error: Exception) -> tuple[int, str]:
    """The status and the message for an error."""
    if isinstance(error, BadInput):
        return _STATUS.get(type(error), 400), str(error)
    if isinstance(error, RecursionError):
        return 400, "the request is nested too deeply."
    if isinstance(error, HTTPException) and error.status_code != 500:
        return error.status_code, _refusal(error)[:1000]
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return 500, "Bladework failed; the terminal has the details. Every fight stands as it was last saved."


async def no_stock_page(response: Response[Any]) -> Response[Any]:
    """Beside the schema, Litestar has a page of its own for a wrong address."""
    if response.status_code == 404:
        raise NotFoundException
    return response


def _refusal(error: HTTPException) -> str:
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        return " ".join(_fault(each.get("key", "data"), each["message"]) for each in error.extra)
    if found := re.match("Missing required .*parameter ('.*?')", error.detail):
        return f"{found[1]} is missing from the address."
    if error.status_code == 400 and error.__cause__:
        return f"the request cannot be read: {plainly(error.detail)}"
    # The framework's are fragments, and ours are sentences.
    ours = error.detail.endswith((".", "?"))
    return error.detail if ours else _STOCK.get(error.status_code, error.detail)


def _fault(key: str, complaint: str) -> str:
    """Litestar calls the body `data`."""
    if key != "data":
        return plainly(complaint, key)
    return f"the request cannot be read: {'it is empty.' if complaint == repr(key) else plainly(complaint)}"
