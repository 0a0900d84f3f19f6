"""Options in order of their chance of winning."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bladework.analysis.race import standings
from bladework.analysis.sampling.playouts import Option, Playouts
from bladework.analysis.solver import DIGITS
from bladework.analysis.tally import tidy
from bladework.engine.fight import Kind
from bladework.engine.names import listed


class Ranked(Struct, frozen=True):
    maneuver: str
    """The option's key: a maneuver, or whatever else the question offers."""
    win: float
    margin: float
    """The unexplored chance when exact, and the 95% margin when sampled."""
    level: bool
    """Whether it cannot be told apart from the best. The best is level with itself."""
    usual: bool = False
    """Whether the game's default tactics would take it."""
    fights: int | None = None
    routine: bool = False
    """Whether it is a move such as closing or waiting."""
    always_legal: bool = True
    """If not, `win` is for taking it when the chance comes, and doing without it otherwise."""
    targets: tuple[str, ...] = ()
    """For a power: whom it would most likely be used on, where that is clear."""

    def words(self, name: str) -> str:
        """The option under this name, with its targets."""
        shown = (
            self.targets if len(self.targets) <= 3 else (self.targets[0], f"{len(self.targets) - 1} others")
        )
        return f"{name} on {listed(shown)}" if shown else name


def solved_ranking(solved: Mapping[str, tuple[float, float]], playouts: Playouts) -> tuple[Ranked, ...]:
    best, best_margin = max(solved.values())
    return _in_order(
        [
            _ranked(
                playouts,
                key or playouts.keys()[0],
                tidy(win, DIGITS),
                margin,
                best - win <= max(margin, best_margin) + 10**-DIGITS,
            )
            for key, (win, margin) in sorted(solved.items(), key=lambda each: -each[1][0])
        ]
    )


def sampled_ranking(options: Sequence[Option], playouts: Playouts) -> tuple[Ranked, ...]:
    found = standings(options)
    leader = next(iter(found))
    return _in_order(
        [
            _ranked(playouts, each.key, win.value, win.margin, leader.over(each).low <= 0, win.fights)
            for each, win in found.items()
        ]
    )


def sampled_choice(options: Sequence[Option], playouts: Playouts) -> str:
    """The leader, unless one of the usual answers trails it by no more than noise often would."""
    found, usual = standings(options), playouts.usual()
    leader, *others = found
    for other in others if leader.key not in usual else ():
        lead = leader.over(other)
        if other.key in usual and found[leader].value > found[other].value and lead.value < lead.margin / 2:
            return other.key
    return leader.key


def _ranked(
    playouts: Playouts, key: str, win: float, margin: float, level: bool, fights: int | None = None
) -> Ranked:
    maneuver = playouts.lookahead.fight.maneuvers.get(key)
    routine = maneuver is not None and maneuver.kind is Kind.ROUTINE
    return Ranked(key, win, margin, level, key in playouts.usual(), fights, routine, playouts.always(key))


def _in_order(options: list[Ranked]) -> tuple[Ranked, ...]:
    """Of equal options, one that can surely be taken comes first, and a maneuver before a routine move."""
    return tuple(
        sorted(options, key=lambda each: (-each.win, not each.level, not each.always_legal, each.routine))
    )
