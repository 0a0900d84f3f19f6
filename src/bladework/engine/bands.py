"""Rules and tactics never see health. Each level of it that morale, a healer or a foe reads is a band."""

from collections import Counter
from collections.abc import Sequence

from bladework.engine.fight import Entrant, Fight

HURT, ABOUT_TO_FALL = 2, 4
"""Healers tend a fighter at a half of its health, and ahead of all else at a quarter."""
QUARTERS = 4
"""One who picks among foes can tell the health of each to the nearest of so many parts."""


def fine_thresholds(fight: Fight) -> list[tuple[int, ...]]:
    """For each fighter: the game's wound thresholds, with those levels among them."""
    system, entrants = fight.system, fight.entrants
    watched = _watched(entrants)
    if not (watched or fight.powers or any(each.morale for each in entrants)):
        return [system.thresholds(each.sheet) for each in entrants]
    sizes = Counter(each.side for each in entrants)
    tended: set[tuple[object, bool]] = set()
    for index, entrant in enumerate(entrants):
        for power in fight.powers_of(entrant).values():
            if power.heal and not power.hostile and (power.limit or power.when == "action"):
                tended.add((index if power.aim == "self" else entrant.side, power.when == "action"))
    found = []
    for index, entrant in enumerate(entrants):
        own, levels = system.thresholds(entrant.sheet), []
        full = system.health(entrant.sheet)
        if entrant.side in watched:
            levels += [full * part // QUARTERS for part in range(1, QUARTERS)]
        if entrant.morale:
            levels.append(entrant.morale.breaking_health(full))
        if tended & {(index, True), (entrant.side, True)}:
            levels += [full // HURT, *([full // ABOUT_TO_FALL] if sizes[entrant.side] > 1 else [])]
        if tended & {(index, False), (entrant.side, False)}:
            # A cure that fires by itself is not wasted on the unhurt.
            levels.append(full - 1)
        added = {level for level in levels if max(0, own[-1]) < level < full} - set(own)
        found.append(tuple(sorted((*own, *added), reverse=True)))
    return found


def _watched(entrants: Sequence[Entrant]) -> set[str]:
    """The sides whose wounds matter to a foe: one that has several to pick from, and does not play `plain`.
    Nobody else's are told apart, since each band multiplies the solver's work."""
    sizes = Counter(each.side for each in entrants)
    pickers = {each.side for each in entrants if each.plan or each.tactics not in ("plain", "random")}
    pickers = {side for side in pickers if len(entrants) - sizes[side] > 1}
    return {side for side in sizes if pickers - {side}}
