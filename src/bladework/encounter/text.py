"""Bytes as text."""

import re
from math import inf

from charset_normalizer import from_bytes

from bladework.engine.errors import BadInput

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of trust: nearly any bytes pass for the last, so it is never taken for looking likelier."""
_ACCENTED = "[\xa8\xaa\xaf\xb2\xb3\xb8\xba\xbf-\xff]"
_NOT_WESTERN = rf"{_ACCENTED}{{3,}}|(?<!\w)(?![àáåéèíóöø\xd7](?!\w)){_ACCENTED}+(?!\w)"
"""Cyrillic, Greek, Hebrew or Arabic, when read as Western, comes out as words of accented letters alone."""
_HOW_TO_SAVE = 'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8" or as xlsx).'


def decoded(data: bytes) -> str:
    """What Notepad and spreadsheets save: UTF-8, UTF-16 with its mark, or the Western Windows encoding."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not readings:
        raise BadInput(f"this is not a text file, or not in an encoding that is read. {_HOW_TO_SAVE}")
    reading = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
    text = str(reading)
    if reading.encoding == "cp1252" and (word := re.search(_NOT_WESTERN, text)):
        line = text.count("\n", 0, word.start()) + 1
        raise BadInput(
            f"line {line} would be read as {word[0][:20]!r}: the file does not say which alphabet it is in. "
            + _HOW_TO_SAVE
        )
    return text
