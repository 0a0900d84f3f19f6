"""Numbers as people read them."""


def percent(chance: float, places: int = 1) -> str:
    """Only certainty prints as 100%, and only the impossible as 0%."""
    if chance <= 0 or chance >= 1:
        return "100%" if chance >= 1 else "0%"
    least = 10**-places
    shown = round(chance * 100, places)
    if not least <= shown < 100:
        return f">{100 - least:.{places}f}%" if shown > 50 else f"<{least:.{places}f}%"
    return f"{shown:.{places}f}%"


_PLURALS = {"party": "parties", "die": "dice", "inaccuracy": "inaccuracies", "success": "successes"}


def counted(number: int, noun: str) -> str:
    """`1 round`, `3 rounds`."""
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun) or noun + 's'}"


def in_feet(number: int) -> str:
    return "1 foot" if number == 1 else f"{number} feet"
