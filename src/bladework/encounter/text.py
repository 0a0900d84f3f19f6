"""Bytes as text."""

import re
from collections.abc import Callable
from math import inf

from charset_normalizer import from_bytes

from bladework.engine.errors import BadInput
from bladework.engine.names import listed, printable

Warn = Callable[[str], object]
"""Takes a sentence on what was read in a way that its writer might not expect."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of trust: nearly any bytes pass for the last, so it is never taken for looking likelier."""
_ACCENTED_WORD = r"(?<![\w\xa1-\u02dc])[0-9A-Za-z_]*+[\xa1-\u02dc][\w\xa1-\u02dc]*+"
"""Dashes and curly quotes are the same in every Windows encoding."""
_NO_WESTERN_WORD = r"(?<!\w)[\xa8\xc0-\xff]{3,}(?!\w)"
"""Cyrillic, Greek or Hebrew, read as Western, comes out as words of accented letters alone."""
_UNSAID = "the file does not say which alphabet it is in"
_HOW_TO_SAVE = 'as UTF-8 (in a spreadsheet, as "CSV UTF-8" or as xlsx).'
_MOST_QUOTED = 20


def decoded(data: bytes, warn: Warn) -> str:
    """What Notepad and spreadsheets save: UTF-8, UTF-16 with its mark, or the Western Windows encoding.

    The same bytes are Dvoøák in the last and Dvořák in the Czech one, so `warn` is told how they were read.
    """
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not readings:
        raise BadInput(f"this is not a text file, or not in an encoding that is read. Save it {_HOW_TO_SAVE}")
    reading = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
    text = str(reading)
    if reading.encoding == "cp1252" and (word := re.search(_NO_WESTERN_WORD, text)):
        raise BadInput(f"{_UNSAID}, and {word[0][:30]!r} is no Western European word. Save it {_HOW_TO_SAVE}")
    if reading.encoding == "cp1252" and (words := _accented_words(text)):
        warn(
            f"{_UNSAID.capitalize()}, so these were read as Western European: {words}. "
            f"If any is wrong, save the file {_HOW_TO_SAVE}"
        )
    return text


def _accented_words(text: str) -> str:
    words: dict[str, None] = {}
    for word in re.finditer(_ACCENTED_WORD, text):
        words[word[0][:30]] = None
        if len(words) > _MOST_QUOTED:
            return printable(listed([*list(words)[:-1], "more"]))
    return printable(listed(words)) if words else ""
