"""TOML and JSON, as keys and values that are safe to walk, print and save."""

import json
import re
import tomllib
from typing import Any

from bladework.engine import limits
from bladework.engine.errors import BadInput

_TOO_DEEP = f"its tables and lists pass the limit of {limits.DEPTH} levels"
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
    # Text that is pasted from a web page brings no-break spaces, and from a chat the fence around it.
    text = re.sub("\r\n?", "\n", text).replace("\xa0", " ")
    text = re.sub(r"(?s)\A\s*+```\w*(\n.*\n)```\s*\Z", r"\1", text)
    language = "JSON" if text.lstrip().startswith(("{", "//", "/*")) else "TOML"
    try:
        return _checked(json.loads(text, object_pairs_hook=_once_each)) if language == "JSON" else toml(text)
    except (ValueError, RecursionError) as error:
        problem = _TOO_DEEP if isinstance(error, RecursionError) else str(error)[:200].removesuffix(".")
        raise BadInput(f"not valid {language}: {problem}.{_hint(text, error)}") from None


def toml(text: str) -> Any:
    """Raises ValueError or RecursionError, as tomllib does."""
    _check_dots(text)
    return _checked(tomllib.loads(text))


def _hint(text: str, error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        before, rest = text[: error.pos].rstrip(), text[error.pos :]
        if rest.startswith(("/", "#")):
            return " JSON cannot hold comments."
        if before.endswith(",") and rest.startswith(("]", "}")):
            return " Remove the comma after the last item."
    return ' Use straight quotes ("), not curly ones.' if re.search("[\u201c-\u201e]", text) else ""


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


def _checked(value: Any, levels: int = limits.DEPTH) -> Any:
    if isinstance(value, dict | list):
        if not levels:
            raise ValueError(_TOO_DEEP)
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _checked(each, levels - 1)
    elif isinstance(value, str):
        check_characters(value)
    elif isinstance(value, int) and abs(value) >= 10**limits.NAME_LENGTH:
        # Python refuses to print the very longest, even in a message.
        raise ValueError(f"a number passes the limit of {limits.FIGURE:,}")
    return value


def check_characters(text: str) -> None:
    """A JSON escape or a stray byte in an argument can make a lone surrogate, which no file can store."""
    if half := re.search("[\ud800-\udfff]", text):
        raise BadInput(f"{text[:40]!r} holds {half[0]!r}, which is only half of a character.")
