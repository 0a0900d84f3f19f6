"""Input past one of these is refused at once."""

ENCOUNTER_BYTES = 1_000_000
ROSTER_BYTES = 10_000_000
IMAGE_BYTES = 10_000_000
IMAGE_PIXELS = 36_000_000
UNPACKED_BYTES = 100_000_000
CELLS = 2_000_000
"""In a roster, counting the empty ones above and to the left of each sheet's last."""
CELL_TEXT = 20_000_000
"""Characters in all of a workbook's cells, which may be far more than it stores."""
HEADINGS = 500
ROWS = 5_000
"""Those that hold anything, below a header."""
DEPTH = 20
"""How far tables and lists may nest in a file, and so the parts of a dotted key."""
KEY_DOTS = 100_000
FIGHTERS = 500
HEALTH = 10_000
DICE = 100
FACES = 1_000
ATTACKS = 20
WEAPONS = 20
"""On one fighter."""
ROUNDS = 10_000
EVENING = 20
"""Fights in one forecast."""
NAME_LENGTH = 100
FIGURE = 100_000
"""No whole number in a file may pass this, above or below zero."""
MANEUVERS = 200
MAP = 100
"""Squares along each side."""
POWERS = 200
CONDITIONS = 200
POWERS_HELD = 20
"""By one fighter, with those of its weapons."""
USES = 100
CONDITION_ROUNDS = 100
TEXT_LENGTH = 2_000
"""Of a description or a note."""

USUAL_ROUNDS = 200
"""The round limit, unless the rules set another."""
