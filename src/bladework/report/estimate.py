"""A chance with how far to trust it, and the one way that it is printed."""

from collections.abc import Iterable
from math import ceil
from typing import Literal

from msgspec import Struct, structs

from bladework.engine.figures import percent

Method = Literal["exact", "sampled"]

ROUGH = 0.1
"""A chance with a margin this wide is shown without a decimal."""
UNSEEN = 0.0005
"""From here, what the solver left unexplored could change a digit, and a figure is only partly solved."""


class Estimate(Struct, frozen=True):
    """A chance from 0 to 1, or the difference between two. As text: `49.1% (exact)` or `52.0% (±1.4)`."""

    value: float
    margin: float
    """The unexplored chance when exact, and the 95% margin when sampled."""
    method: Method
    fights: int | None = None

    def __str__(self) -> str:
        return f"{self.percent()} ({self.basis()})"

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin

    def percent(self, places: int = 1) -> str:
        """A sample never shows certainty: what it did not see is only less likely than its margin."""
        if self.method == "exact":
            return percent(round(self.value, 12), places)
        places = places if self.margin < ROUGH else 0
        if 0 < round(100 * self.value, places) < 100:
            return percent(self.value, places)
        reach = _rounded_up(min(1, self.margin + max(0, min(self.value, 1 - self.value))), places)
        return f"<{reach:.{places}f}%" if self.value < 0.5 else f">{100 - reach:.{places}f}%"

    def beside(self, others: Iterable["Estimate"], places: int = 1) -> "Estimate":
        """To be printed in one column with these. `99.8%` would seem to beat `>97.7%`, so where one of them
        prints as a bound, so does any that the bound takes in and whose own margin reaches as far."""
        end, sign = (1.0, ">") if self.value > 0.5 else (0.0, "<")
        short = abs(end - self.value)
        bounds = (each for each in others if each.method == "sampled" and each.percent(places)[0] == sign)
        if short <= self.margin and any(each.low <= self.value <= each.high for each in bounds):
            return structs.replace(self, value=end, margin=min(1.0, self.margin + short))
        return self

    def brief(self) -> str:
        """For a glance in mid-fight: `49.1%` if exact, and `≈52%` if sampled."""
        if self.method == "exact":
            return self.percent()
        shown = self.percent(0)
        return shown if shown[0] in "<>" else f"≈{shown}"

    def points(self, *, signed: bool = False) -> str:
        """A difference, in percentage points."""
        value = round(100 * self.value, 1) + 0.0
        return f"{value:+.1f}" if signed and value else f"{value:.1f}"

    def plus_minus(self, places: int = 1) -> str:
        """The margin in points, rounded up. Empty for an exact figure that it could not change."""
        if self.method == "exact" and self.margin < UNSEEN:
            return ""
        places = places if self.margin >= 0.01 else 1
        return f"±{_rounded_up(self.margin, places):.{places}f}"

    def basis(self) -> str:
        """`exact`, `partly solved ±0.2`, or for a sample `±1.4`."""
        margin = self.plus_minus()
        return margin if self.method == "sampled" else f"partly solved {margin}" if margin else "exact"


def how_solved(margins: Iterable[float]) -> str:
    """Of the solver's figures: `Exact`, or `Partly solved, to within 0.2 points`."""
    widest = max(margins, default=0.0)
    return "Exact" if widest < UNSEEN else f"Partly solved, to within {_rounded_up(widest, 1):.1f} points"


def _rounded_up(margin: float, places: int) -> float:
    """In points, and never none."""
    scale: int = 10**places
    return max(1, ceil(round(100 * margin * scale, 6))) / scale
