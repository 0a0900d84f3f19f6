"""From declared plans and their dice to the order of the round."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from msgspec import Struct, structs

from bladework.engine import Dice, Event, Throw, Wording, counted, listed, spoken, total
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.rolls import Tally, terms
from bladework.systems.flare.situation import HALF_ROUND_DELAY, LAST_SEGMENT, Plan, Slot, Turn

DICE = tuple(Dice((sides,)) for sides in (10, 8, 6, 4))
"""For the first attack, the second, the third, and each after that."""

# Within one segment, the higher of these comes first.
RISING, FIRST_STRIKE, ORDINARY = 2, 1, 0
BEATS = 3
"""A moment counts these, so many to a segment."""

TOO_SLOW = Wording("{who} is too slow, and loses {turns}.")


class Order(tuple[tuple[Turn, ...], ...]):
    """Groups of simultaneous turns, the earliest first."""

    moments: Sequence[int]
    rolls: Sequence[int]
    """Only the log reads these two, so orders that differ only in them are equal."""


class Timing(Struct, frozen=True, cache_hash=True):
    """One fighter's turns, laid out against the dice that it rolls."""

    own_dice: tuple[Slot, ...]
    in_order: tuple[Slot, ...]
    fixed: tuple[Slot, ...]
    skipped: int
    """The earliest initiatives, spent on a half-round action."""
    rising: Turn | None
    dice: int
    turns: int


def _timing(plan: Plan) -> Timing:
    fixed = tuple(slot for slot in plan.slots if slot.segment is not None)
    own_dice = tuple(slot for slot in plan.slots if slot.own_die)
    rest = [slot for slot in plan.slots if slot.segment is None and not slot.own_die]
    # A blow of two initiatives takes the first two, whenever it was declared.
    in_order = sorted((slot for slot in rest if not slot.place), key=lambda slot: -slot.dice)
    for slot in rest:
        if slot.place:
            in_order.insert(slot.place - 1, slot)
    skipped = plan.allowance // 2 if plan.halves and in_order else 0
    count = len(own_dice) + skipped + sum(slot.dice for slot in in_order)
    rises = int(plan.rising is not None)
    turns = len(plan.slots) + rises
    return Timing(own_dice, tuple(in_order), fixed, skipped, plan.rising, count or rises, turns)


def _slipped(segments: Iterable[int]) -> list[int]:
    """Falling segments, with each that ties with the one before it moved a segment later."""
    apart: list[int] = []
    for segment in segments:
        apart.append(min(segment, apart[-1] - 1) if apart else segment)
    return apart


def _segments(timing: Timing, rolls: Sequence[int]) -> list[tuple[int, Slot, int]]:
    """Each rolled turn's segment, its slot, and the initiative that it started from."""
    timed = [(roll, slot, roll) for roll, slot in zip(rolls, timing.own_dice, strict=False)]
    rolled = sorted(rolls[len(timed) :], reverse=True)
    initiatives, used = _slipped(rolled), timing.skipped
    for slot in timing.in_order:
        used += slot.dice
        timed.append((initiatives[used - 1] + slot.delay, slot, rolled[used - 1]))
    timed.sort(key=itemgetter(0), reverse=True)
    segments = _slipped(each[0] for each in timed)
    return [(at, slot, roll) for at, (_, slot, roll) in zip(segments, timed, strict=True)]


@lru_cache(maxsize=16384)
def _moments(timing: Timing, rolls: tuple[int, ...]) -> list[tuple[int, tuple[Turn]]]:
    """When each of a fighter's turns comes. Those too late for the round are left out."""
    timed = [(at, slot) for at, slot, _ in _segments(timing, rolls) if at >= LAST_SEGMENT]
    timed += [(slot.segment or 0, slot) for slot in timing.fixed]
    moments = [(at * BEATS + (FIRST_STRIKE if s.first_strike else ORDINARY), (s.turn,)) for at, s in timed]
    return [(max(rolls) * BEATS + RISING, (timing.rising,)), *moments] if timing.rising else moments


class Ordering(Struct, frozen=True):
    """Merges everyone's initiative into groups of simultaneous turns."""

    timings: tuple[Timing, ...]

    def __call__(self, rolls: Sequence[int]) -> Order:
        groups: dict[int, tuple[Turn, ...]] = {}
        start, rolls = 0, tuple(rolls)
        for each in self.timings:
            end = start + each.dice
            for moment, turn in _moments(each, rolls[start:end]):
                groups[moment] = groups[moment] + turn if moment in groups else turn
            start = end
        moments = sorted(groups, reverse=True)
        order = Order(map(groups.__getitem__, moments))
        order.moments, order.rolls = moments, rolls
        return order


class Ordered(Event, frozen=True):
    """The order of the round, and any delay that the dice's own lines could not show."""

    planners: Sequence[Fighter]
    timings: Sequence[Timing]
    rolled: Order
    groups: Sequence[Sequence[Turn]]

    def words(self) -> str:
        fighters, phrases = {each.index: each for each in self.planners}, []
        for group, moment in zip(self.groups, self.rolled.moments, strict=True):
            if group:
                segment = moment // BEATS
                when = f"on {segment}" if segment >= LAST_SEGMENT else "last"
                names = listed([fighters[turn.who] for turn in group])
                phrases.append(f"{names}{' together' if group[1:] else ''} {when}")
        return " ".join([f"Order: {'; '.join(phrases)}.", *self._delays()]) if phrases else ""

    def _delays(self) -> Iterable[str]:
        rolls = iter(self.rolled.rolls)
        for fighter, timing in zip(self.planners, self.timings, strict=True):
            for at, slot, roll in _segments(timing, list(islice(rolls, timing.dice))):
                name, delay = spoken(slot.turn.maneuver), 0 if slot.own_die else slot.delay
                if working := terms({name: delay, "for sharing a number": at - roll - delay}):
                    yield f"{fighter}'s {name}: initiative {roll}{working} = {at}."

    def public(self) -> str:
        """The players' page has its own order, which can leave out a hidden fighter."""
        return ""


@lru_cache(maxsize=4096)
def _prepared(
    fighter: Fighter, plan: Plan, changes: tuple[tuple[str, int], ...]
) -> tuple[Timing, list[Throw]]:
    """A plan's timing and its dice. Fighters make the same few plans round after round."""
    timing, throws = _timing(plan), []
    delays = [{spoken(slot.turn.maneuver): slot.delay} for slot in (*timing.own_dice, *timing.in_order)]
    own, shared = delays[: len(timing.own_dice)], delays[len(timing.own_dice) :]
    if shared and timing.in_order[0].delay and all(each == shared[0] for each in shared):
        # Whichever dice these turns fall on are delayed alike, so the delay can be a part of each roll.
        own += shared[:1] * (timing.dice - len(own))
        prompt = tuple(structs.replace(slot, delay=0) for slot in timing.in_order)
        timing = structs.replace(timing, in_order=prompt)
    for at in range(timing.dice):
        bonus = {"initiative": fighter.sheet.initiative} if fighter.sheet.initiative else {}
        if plan.halves or plan.half_move:
            bonus["half-round action" if plan.halves else "half move"] = HALF_ROUND_DELAY
        bonus |= own[at] if at < len(own) else {}
        for name, value in changes:
            bonus[name] = bonus.get(name, 0) + value
        throws.append(Throw(fighter, "initiative", Tally(DICE[min(at, 3)], total(bonus)), {"bonus": bonus}))
    return timing, throws


def roll_initiative(table: Table, fighters: Sequence[Fighter]) -> tuple[Sequence[Timing], Order]:
    timings: list[Timing] = []
    throws: list[Throw] = []
    turns = 0
    for fighter in fighters:
        changes = tuple(fighter.changed("initiative", {}).items()) if fighter.changeable else ()
        timing, own = _prepared(fighter, fighter.status.plan, changes)
        timings.append(timing)
        throws += own
        turns += timing.turns
    order = table.together(throws, Ordering(tuple(timings)))
    if turns > sum(map(len, order)):
        kept = [turn.who for group in order for turn in group]
        for fighter, timing in zip(fighters, timings, strict=True):
            if lost := timing.turns - kept.count(fighter.index):
                table.tell(TOO_SLOW(fighter, turns=counted(lost, "action")))
    return timings, order
