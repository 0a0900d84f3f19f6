"""A look back at a fight: its chances, its decisions and its luck. Chances run from 0 to 1."""

from typing import Literal

from msgspec import Struct

from bladework.report.estimate import Estimate, Method, how_solved

Grade = Literal["best", "good", "unclear", "inaccuracy", "mistake", "blunder", "unrated"]

SLIPS: dict[Grade, float] = {"inaccuracy": 0.02, "mistake": 0.05, "blunder": 0.1}
"""The least that a decision must have cost for each of these grades."""


class Place(Struct, frozen=True):
    """Where a copy of the fight can be taken up: after so many whole acts, and so many steps of the next."""

    acts: int
    steps: int = 0


class Point(Struct, frozen=True):
    """The party's chance at one moment."""

    number: int
    """Orders points and decisions together."""
    round: int
    place: Place
    chance: Estimate
    edit: bool
    """Whether an edit by the GM led here."""
    told: tuple[str, ...]
    """A few lines of the log on what has happened since the point before."""


class Decision(Struct, frozen=True):
    number: int
    round: int
    place: Place
    fighter: str
    side: str
    prompt: str
    chosen: str
    by_person: bool
    """False if it was left to the fighter's tactics."""
    grade: Grade
    cost: Estimate | None
    """To the chooser's side, against the best option. None for a turn spent outside the rules."""
    better: str
    """The best option, where that was another."""
    why: str = ""
    """For a slip: why the best option is best."""

    @property
    def slip(self) -> bool:
        return self.grade in SLIPS


class Swing(Struct, frozen=True):
    """What the dice did to the party's chance between two points."""

    round: int
    place: Place
    """Of the earlier point."""
    change: Estimate
    told: tuple[str, ...]


class Account(Struct, frozen=True):
    """For the party. The first four add up to the result, which is 1 for a win."""

    start: Estimate
    decisions: Estimate
    luck: Estimate
    edits: Estimate
    result: Estimate


class Review(Struct, frozen=True, kw_only=True):
    title: str
    game: str
    party: str
    outcome: str | None
    """None if the fight is not over."""
    method: Method
    basis: str
    """What the chances suppose."""
    best_play: bool
    """Whether they suppose it of the fighter that a person ran."""
    done: float
    """The share of the work that is done."""
    partial: bool
    account: Account | None
    """None until every decision has had its first look."""
    chart: tuple[Point, ...]
    decisions: tuple[Decision, ...]
    swings: tuple[Swing, ...]
    """The largest, in the order in which they came."""

    @property
    def how_solved(self) -> str:
        return how_solved(each.chance.margin for each in self.chart)
