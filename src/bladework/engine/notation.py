"""Figures as stat blocks print them and as other languages' keyboards type them."""

import re
import unicodedata

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
APOSTROPHES = "\u2018\u2019\u02bc\u2032\u00b4`"

# Not NFKC, which would make 22 of a 2 with a superscript footnote.
_PLAIN = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, DASHES), "-"),
    **dict.fromkeys(map(ord, APOSTROPHES), "'"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u061c\ufeff"), ""),
    0x066A: "%",
    0x066B: ".",
    0x066C: " ",
    0x00D7: "x",
}

DAMAGE_TYPES = (
    "slashing|piercing|bludgeoning|blunt|crushing|cutting|impaling|bashing|"
    "acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder"
)
DAMAGE_WORDS = f"damage|dmg|lethal|{DAMAGE_TYPES}"
"""A pattern for the words that may follow a figure for damage and leave it as it is."""


def plain(text: str) -> str:
    """The text in lower case and single spaces, with ASCII digits and signs."""
    text = re.sub(r"(?![0-9])\d", lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_PLAIN))
    return " ".join(text.lower().split())


def with_aside(text: str) -> tuple[str, str]:
    """`13 (2d8+4) slashing` as `13 slashing` and `2d8+4`."""
    found = re.fullmatch(r"([^(\[]*)[(\[]([^()\[\]]*)[)\]](.*)", text)
    return (f"{found[1].strip()} {found[3].strip()}".strip(), found[2].strip()) if found else (text, "")
