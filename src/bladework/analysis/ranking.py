"""Options in order of their chance of winning and, where that is about equal, of their cost."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType, structs

from bladework.analysis.moves import move_key
from bladework.analysis.sampling.playouts import Playouts
from bladework.analysis.solver import DIGITS
from bladework.analysis.tally import tidy
from bladework.engine.fight import Kind
from bladework.engine.grid.places import INTENTS
from bladework.engine.names import listed

SURE = 1e-6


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
    """The 95% margin of that gap."""
    health_lost: float | None = None
    """By the whole side from here on, on average."""
    same_as: tuple[str, ...] = ()
    """The keys of other options that come to the same thing, and are not listed."""
    by_cost: bool = False
    """It is one of several that win about equally, and has its place among them by `health_lost`."""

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


def solved_ranking(solved: Mapping[str, tuple[float, float]], playouts: Playouts) -> list[Ranked]:
    """Options that are worth the very same come to the same thing, unless the fight is won or lost anyway."""
    best, best_margin = max(solved.values())
    in_order = sorted(solved, key=lambda key: (-tidy(solved[key][0], DIGITS), key not in playouts.usual()))
    kept = playouts.distinct(in_order)
    if not kept or solved[kept[0]][0] < best - 10**-DIGITS:
        kept.append(in_order[0])
    options = []
    for key in kept:
        win, margin = solved[key]
        behind, doubt = tidy(best - win, DIGITS), max(margin, best_margin)
        option = described(playouts, key or playouts.keys()[0], tidy(win, DIGITS), margin, behind <= doubt)
        options.append(structs.replace(option, behind=behind, behind_margin=doubt if behind else 0.0))
    alike: dict[object, list[Ranked]] = {}
    for option in sorted(options, key=lambda each: (-each.win, plainness(each))):
        alike.setdefault(option.win if SURE < option.win < 1 - SURE else option.key, []).append(option)
    return [standing_for(first, others) for first, *others in alike.values()]


def described(playouts: Playouts, key: str, win: float = 0, margin: float = 1, level: bool = True) -> Ranked:
    name = playouts.parts(key)[0]
    intent, square = playouts.intent(key), playouts.square(key)
    maneuver = None if intent == key else playouts.fight.maneuvers.get(name)
    routine = maneuver is not None and maneuver.kind is Kind.ROUTINE
    usual, always = key in playouts.usual(), playouts.always(key)
    return Ranked(
        name, win, margin, level, usual, None, routine, always, (), intent or UNSET, square or UNSET
    )


def plainness(option: Ranked) -> tuple[bool, ...]:
    """Of equal options, one that can surely be taken comes first, and a maneuver before a routine move."""
    return not option.always_legal, option.routine, not option.usual


def standing_for(option: Ranked, others: Sequence[Ranked]) -> Ranked:
    usual = any(each.usual for each in (option, *others))
    return structs.replace(option, usual=usual, same_as=tuple(each.key for each in others))


def placed_by_cost(
    options: Sequence[Ranked], equals: Collection[str], dearer: Collection[str]
) -> list[Ranked]:
    """The `equals` come first, the cheapest leading. Any that is clearly `dearer` is not level with it."""
    placed = [
        structs.replace(each, by_cost=True, level=each.key not in dearer)
        for each in options
        if each.key in equals
    ]
    placed.sort(key=lambda each: (round(each.health_lost or 0, 6), plainness(each)))
    return placed + [each for each in options if each.key not in equals]
