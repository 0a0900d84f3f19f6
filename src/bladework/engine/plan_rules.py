"""A plan is a short list of rules, laid over a fighter's tactics. `engine/following.py` plays them."""

from typing import Literal

from msgspec import Struct

Does = Literal["wield", "go", "use", "avoid", "pick", "target"]
When = Literal["always", "engaged", "clear", "hurt", "ally-hurt", "outnumbered", "not-outnumbered"]
"""Each is something that a situation holds, so that the solver and the memoised sampler can follow a plan."""

MOST_RULES = 7

LEAST, HALF, MOST = "least", "half", "most"
"""Answers to a question whose options are numbers."""
NEAREST, WEAKEST = "nearest", "weakest"


class PlanRule(Struct, frozen=True, omit_defaults=True):
    """What to do whenever it is legal and `when` holds.

    | `does` | `what` | `detail` |
    |---|---|---|
    | `use`, `avoid` | a maneuver or power | |
    | `wield` | the maneuver that takes up a weapon | the weapon |
    | `go` | the maneuver that moves on a map | an intent, such as `cover` |
    | `pick` | the key of a question | the option |
    | `target` | a foe's name, or nothing | without a name, `NEAREST` or `WEAKEST` |
    """

    does: Does
    what: str
    detail: str = ""
    when: When = "always"
