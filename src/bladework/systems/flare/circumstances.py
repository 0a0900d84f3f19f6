"""The GM's flags."""

from bladework.engine import Circumstance

ENCUMBRANCE = {"encumbered": -10, "doubly-encumbered": -25}

CIRCUMSTANCES = (
    *(
        Circumstance(name, f"{penalty} to strike chance and to defense.", lasting=True)
        for name, penalty in ENCUMBRANCE.items()
    ),
    Circumstance("cramped", "Has no room to dodge.", "target"),
    Circumstance("cornered", "Has an obstacle behind: cannot be pushed back, flee or disengage.", "target"),
    Circumstance("wary", "Is asked before each attack whether to disengage with it."),
)
