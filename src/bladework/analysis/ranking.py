"""Options in order of their chance of winning."""

from collections.abc import Mapping, Sequence
from math import hypot

from msgspec import UNSET, Struct, UnsetType, structs

from bladework.analysis.moves import move_key
from bladework.analysis.race import standings
from bladework.analysis.sampling.playouts import Option, Playouts
from bladework.analysis.solver import DIGITS
from bladework.analysis.tally import tidy
from bladework.engine.fight import Kind
from bladework.engine.grid.places import INTENTS, STAY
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
    intent: str | UnsetType = UNSET
    """On a map, for a move or the answer to where it goes: what it is for, such as `doorway`."""
    square: str | UnsetType = UNSET
    """Where that takes the fighter, unless it turns on what happens first."""
    behind: float = 0.0
    """How far its chance trails the best option's."""
    behind_margin: float = 0.0
    """The 95% margin of that gap, which is far surer than either chance."""
    health_lost: float | None = None
    """By the whole side from here on, on average."""
    same_as: tuple[str, ...] = ()
    """The keys of other options that come to the same thing, and are not listed."""

    @property
    def key(self) -> str:
        """Unlike `maneuver`, no two options share it."""
        return (
            self.maneuver
            if self.intent in (UNSET, self.maneuver)
            else move_key(self.maneuver, str(self.intent))
        )

    @property
    def place(self) -> str:
        """The intent in words, such as `hold the doorway (G4)`, if it has one."""
        if self.intent is UNSET:
            return ""
        return INTENTS[self.intent].lower() + ("" if self.square is UNSET else f" ({self.square})")

    def words(self, name: str) -> str:
        """The option under this name, with its targets or its place."""
        if self.place:
            return self.place if self.intent == self.maneuver else f"{name}: {self.place}"
        shown = (
            self.targets if len(self.targets) <= 3 else (self.targets[0], f"{len(self.targets) - 1} others")
        )
        return f"{name} on {listed(shown)}" if shown else name


def solved_ranking(solved: Mapping[str, tuple[float, float]], playouts: Playouts) -> tuple[Ranked, ...]:
    best, best_margin = max(solved.values())
    in_order = sorted(solved, key=lambda key: (-tidy(solved[key][0], DIGITS), key not in playouts.usual()))
    kept = playouts.distinct(in_order)
    if not kept or solved[kept[0]][0] < best - 10**-DIGITS:
        kept.append(in_order[0])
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
            if key in kept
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
    # The tactics stay put only because the move was not their idea.
    usual = [key for key in usual if playouts.intent(key) != STAY]
    for other in others if leader.key not in usual else ():
        lead = leader.over(other)
        if other.key in usual and found[leader].value > found[other].value and lead.value < lead.margin / 2:
            return other.key
    return leader.key


def _ranked(
    playouts: Playouts, key: str, win: float, margin: float, level: bool, fights: int | None = None
) -> Ranked:
    name = playouts.parts(key)[0]
    intent, square = playouts.intent(key), playouts.square(key)
    maneuver = None if intent == key else playouts.lookahead.fight.maneuvers.get(name)
    routine = maneuver is not None and maneuver.kind is Kind.ROUTINE
    usual, always = key in playouts.usual(), playouts.always(key)
    return Ranked(
        name, win, margin, level, usual, fights, routine, always, (), intent or UNSET, square or UNSET
    )


def _in_order(options: list[Ranked]) -> tuple[Ranked, ...]:
    """Of equal options, one that can surely be taken comes first, and a maneuver before a routine move."""
    return tuple(
        structs.replace(
            each,
            behind=best.win - each.win,
            behind_margin=hypot(best.margin, each.margin) * (each is not best),
        )
        for best in [max(options, key=lambda each: each.win)]
        for each in sorted(
            options, key=lambda each: (-each.win, not each.level, not each.always_legal, each.routine)
        )
    )
