"""TOML and JSON, as keys and values that are safe to walk, print and save."""

import json
import re
import tomllib
from typing import Any

from bladework.engine import limits
from bladework.engine.errors import BadInput

_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.?)*+"?',
        r"'[^'\n]*+'?",
        r"#[^\n]*+",
    ]
)
"""A closing quote is optional, so that a search never starts again inside a string that has none."""


def document(text: str) -> Any:
    """What a text in either language holds."""
    # Text that is pasted from a web page brings no-break spaces.
    text = text.replace("\xa0", " ")
    language = "JSON" if text.lstrip().startswith("{") else "TOML"
    try:
        if language == "JSON":
            found = json.loads(text, object_pairs_hook=_once_each)
        else:
            _check_dots(text)
            found = tomllib.loads(text)
        _check_values(found, limits.DEPTH)
    except RecursionError:
        raise BadInput(f"not valid {language}: it passes the limit of {limits.DEPTH} levels.") from None
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if re.search("[\u201c-\u201e]", text) else ""
        raise BadInput(f"not valid {language}: {str(error)[:200]}.{hint}") from None
    return found


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key!r} is given twice")
        found[key] = value
    return found


def _check_dots(text: str) -> None:
    """tomllib spends a kilobyte on each part of a dotted key, and more with the square of their number."""
    bare = re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)
    if re.search(rf"(?:\.[^.=,\n]*+){{{limits.DEPTH}}}", bare):
        raise ValueError(f"a dotted key passes the limit of {limits.DEPTH} parts")
    if bare.count(".") > limits.KEY_DOTS:
        raise ValueError(f"its keys pass the limit of {limits.KEY_DOTS:,} dots")


def _check_values(value: Any, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise RecursionError
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_values(each, levels - 1)
    elif isinstance(value, str) and (half := re.search("[\ud800-\udfff]", value)):
        raise ValueError(f"{value[:40]!r} holds {half[0]!r}, which is only half of a character")
