"""The GM's flags. All belong to the scene."""

from bladework.engine import Circumstance

COVER, DARKNESS, CRAMPED, LEOPARD = +1, +2, +1, -1
"""What each adds to a difficulty."""

CIRCUMSTANCES = (
    Circumstance("cover", f"Partly hidden: shots at this fighter are at {COVER:+} difficulty.", "target"),
    Circumstance("backed", "Stands against a large object, and so can be stapled to it.", "target"),
    Circumstance("darkness", f"Can barely see: attacks and defends at {DARKNESS:+} difficulty."),
    Circumstance("cramped", f"Has little room: dodges at {CRAMPED:+} difficulty.", "target"),
    Circumstance("hampered", "Recovery takes one segment more."),
    Circumstance("quickened", "Recovery takes one segment less, but always at least one."),
    Circumstance("leopard-in-the-grass", f"A blademaster's stance: initiative at {LEOPARD:+} difficulty."),
)
