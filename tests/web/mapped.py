"""A small fight on a map, for the tests of its pages."""


def yard(*rats, width=12, height=6, **hero):
    """Aldric stands at B2. Each rat is a square, or more of a sheet."""
    sword = [{"name": "broadsword", "rank": 6}]
    sheets = [{"at": each} if isinstance(each, str) else each for each in rats]
    return {
        "system": "flare",
        "map": {"rows": "\n".join(["." * width] * height)},
        "fighters": [
            {"name": "Aldric", "side": "party", "health": 40, "weapons": sword, "at": "B2", **hero},
            *(
                {"name": f"Rat {number}", "side": "foes", "health": 30, "weapons": sword, **each}
                for number, each in enumerate(sheets, start=1)
            ),
        ],
    }
