"""What `improve` gives."""

from typing import Literal

from msgspec import Struct

from bladework.analysis.improve.changes import Kind, LeftOut
from bladework.report.estimate import Estimate, Method

Goal = Literal["wins", "health"]
SURE = 0.95
"""A side that wins more often than this has little to gain but health."""


class Worth(Struct, frozen=True):
    """A chance of winning and a mean of health lost, or what a change makes of them."""

    wins: float = 0.0
    margin: float = 0.0
    health: float = 0.0
    health_margin: float = 0.0
    fights: int | None = None
    """None if it is exact."""


class Improvement(Struct, frozen=True):
    set: str
    """The `--set` that makes the change."""
    gain: float
    """In the side's chance of winning."""
    margin: float
    health_saved: float
    """How much less health the side loses. See `Change.scale`."""
    health_margin: float
    kind: Kind
    words: str
    method: Method
    fights: int | None
    level: bool
    """It is the best of its kind, or cannot be told from that one."""
    alters_nothing: bool
    """No fight went otherwise for it."""
    same_as: str
    """The `words` of an earlier change that gives the very same sheet."""
    supposes: tuple[str, ...]

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.gain, self.margin, self.method, self.fights)


class Improvements(Struct, frozen=True):
    actor: str
    side: str
    ranked_by: Goal
    method: Method
    """`exact` only if every figure is."""
    wins: float
    """The side's chance as things stand."""
    margin: float
    health_lost: float
    health_margin: float
    changes: list[Improvement]
    """Best first."""
    left_out: list[LeftOut]
    assumes: list[str]
    fights: int
    """In all, over every change."""
    seed: int
    interrupted: bool = False

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.wins, self.margin, self.method)
