"""Every failure as `{"error": "a plain message"}`, with the status that fits."""

import logging

from litestar.exceptions import HTTPException
from msgspec import Struct

from bladework.engine import BadInput
from bladework.journal.errors import NoSuchFight, NotStored, Stale, Unavailable, Unreadable

_STATUS = {NoSuchFight: 404, Stale: 409, Unreadable: 422, Unavailable: 503, NotStored: 507}


class Problem(Struct):
    error: str


def explained(error: Exception) -> tuple[int, str]:
    """The status and the message for an error."""
    if isinstance(error, BadInput):
        return _STATUS.get(type(error), 400), str(error)
    if isinstance(error, RecursionError):
        return 400, "the request is nested too deeply."
    if isinstance(error, HTTPException) and error.status_code == 413:
        return 413, "the request is too large."
    if isinstance(error, HTTPException) and error.status_code != 500:
        faults = error.extra if isinstance(error.extra, list) else []
        message = "; ".join(f"{each.get('key', 'body')}: {each['message']}" for each in faults)
        return error.status_code, (message or error.detail)[:1000]
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return 500, "Bladework failed; the terminal has the details. Every fight stands as it was last saved."
