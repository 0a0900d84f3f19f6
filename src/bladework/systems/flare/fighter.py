"""A Flare fighter: what is in its hands, what it is free to do, and who is near it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle

from msgspec import structs

from bladework import engine
from bladework.engine import HELD_UP, Fight, Grid, drop_item, take_item
from bladework.systems.flare.equip import borrowed
from bladework.systems.flare.sheet import EMPTY, REACH, Arm, Sheet
from bladework.systems.flare.situation import Plan, Scene, Slot, Status, Turn
from bladework.systems.flare.switches import Switches

NO_PLAN = Plan()
USELESS_ARM = {True: "main-arm-useless", False: "off-arm-useless"}
"""By whether it is the main one."""
FOREIGN = 100
"""To anyone but its owner, an item's number has this added for each place down the roster to the owner."""


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        sheet = self.sheet
        self.bonus_attacks = sheet.extra_attacks + sheet.limb_attacks
        self.routine_arms = _routine(sheet, self.routine, self.bonus_attacks)
        self.beast = bool(sheet.weapons) and all(each.traits.natural for each in sheet.weapons)
        """It has only natural weapons, so it neither punches nor takes up another's."""
        offered = [each for each in reversed(list(fight.maneuvers.values())) if each.figures.offered_to]
        self.offers = {each.figures.offered_to: each.name for each in offered if self.considers(each.name)}
        """The maneuver that each circumstance offers the fighter in place of an attack."""
        self._arms = {each.number: each for each in (*sheet.weapons, sheet.fists, sheet.shield) if each}
        self._armed: dict[tuple[int, int], Sequence[Arm]] = {}

    @property
    def plan(self) -> Plan:
        return self.status.plan or NO_PLAN

    @property
    def strength(self) -> int:
        return self.sheet.strength + self.status.pumped

    @property
    def tmr(self) -> int:
        return max(0, self.sheet.tmr + self.change("speed")) if self.changeable else self.sheet.tmr

    @property
    def initiative(self) -> int:
        return self.sheet.initiative + self.change("initiative") if self.changeable else self.sheet.initiative

    def quickness(self) -> tuple[int, int]:
        """The slowest declares first."""
        return self.initiative if self.changeable else self.sheet.initiative, self.sheet.dexterity

    @property
    def prone(self) -> bool:
        return "prone" in self.status.conditions or "crippled" in self.status.conditions

    @property
    def in_close_quarters(self) -> bool:
        status = self.status
        return status.piling is not None or (status.pile is not None and status.pile.closed)

    @property
    def pinned(self) -> bool:
        """Held around the torso."""
        return bool(self.status.holds) and any(hold.torso for hold in self.status.holds)

    @property
    def can_fall(self) -> bool:
        return self.sheet.legs > 0 and not self.sheet.flying

    # Hands

    def arm(self, number: int) -> Arm:
        """An item as this fighter would use it, whoever owns it."""
        if number not in self._arms:
            place, own = divmod(number, FOREIGN)
            weapon = self.fight.entrants[place - 1].sheet.weapons[own - 1]
            self._arms[number] = borrowed(self.sheet, weapon, number)
        return self._arms[number]

    def number_of(self, item: int, holder: "Fighter") -> int:
        """This fighter's number for the item that `holder` knows by that one."""
        place, own = divmod(item, FOREIGN)
        place = place or holder.index + 1
        return own if place == self.index + 1 else place * FOREIGN + own

    def in_hands(self) -> list[Arm]:
        main, off = self.status.in_hand, self.status.off_hand
        return [self.arm(each) for each in ((main,) if main == off else (main, off)) if each]

    def carried(self) -> list[Arm]:
        """What it has about it, but not ready for use."""
        status, sheet = self.status, self.sheet
        hands, lost = (status.in_hand, status.off_hand), status.dropped + status.taken
        items = filter(None, (*sheet.weapons, sheet.shield, *map(self.arm, status.gained)))
        return [item for item in items if item.hands > hands.count(item.number) and item.number not in lost]

    def usable_arms(self) -> tuple[bool, bool]:
        """Whether the main arm and the off arm can be used."""
        holds, conditions = self.status.holds, self.status.conditions
        main, off = "main-arm-useless" in conditions, "off-arm-useless" in conditions
        return not (main or holds), not (off or self.pinned)

    def free_hands(self) -> tuple[bool, bool]:
        main, off = self.usable_arms()
        return main and self.status.in_hand == EMPTY, off and self.status.off_hand == EMPTY

    def hands_with(self, item: Arm) -> tuple[int, int] | None:
        """What each hand would hold with the item taken up, and anything in its way put away."""
        main, off = self.status.in_hand, self.status.off_hand
        main_arm, off_arm = self.usable_arms()
        if item.hands == 2:
            return (item.number, item.number) if main_arm and off_arm else None
        if main == off:
            main = off = EMPTY
        if item is self.sheet.shield or not main_arm:
            return (main, item.number) if off_arm else None
        # A lesser weapon joins the main one if the off hand is free.
        joins = EMPTY < main < item.number and off == EMPTY and off_arm
        return (main, item.number) if joins else (item.number, off)

    def take_up(self, item: Arm) -> None:
        if hands := self.hands_with(item):
            self.status.in_hand, self.status.off_hand = hands
            self._lift(item.number)

    def put_away(self, item: int) -> None:
        status = self.status
        status.in_hand = EMPTY if status.in_hand == item else status.in_hand
        status.off_hand = EMPTY if status.off_hand == item else status.off_hand

    def let_fall(self, item: int) -> None:
        if item != EMPTY and item in (self.status.in_hand, self.status.off_hand):
            self.put_away(item)
            self._lay_down(item)

    def _lay_down(self, item: int) -> None:
        """On a map it lies at the feet, unless the blow has sent it somewhere."""
        self.status.dropped = _with(self.status.dropped, item)
        if isinstance(self.ground, Grid) and item not in dict(self.status.lying):
            drop_item(self.ground, self, item)

    def _lift(self, item: int) -> None:
        self.status.dropped = _without(self.status.dropped, item)
        take_item(self, item)

    def give_up(self, item: int) -> None:
        """Another fighter has the item now."""
        status = self.status
        self.put_away(item)
        self._lift(item)
        status.gained = _without(status.gained, item)
        if item < FOREIGN:
            status.taken = _with(status.taken, item)

    def claim(self, item: int) -> None:
        """Have an item that another has given up."""
        status = self.status
        status.taken = _without(status.taken, item)
        if item > FOREIGN:
            status.gained = _with(status.gained, item)

    def catch(self, item: int) -> None:
        """The same, in a free hand or else at the feet."""
        status, (main, off) = self.status, self.free_hands()
        self.claim(item)
        if main:
            status.in_hand = item
        if off and (not main or self.arm(item).hands == 2):
            status.off_hand = item
        if not (main or off):
            self._lay_down(item)

    def shield(self) -> Arm | None:
        """The shield, if it is in hand and there is room to use it."""
        shield = self.sheet.shield
        if shield and self.status.off_hand == shield.number and not (self.pinned or self.in_close_quarters):
            return shield
        return None

    def armed_with(self) -> Sequence[Arm]:
        """The weapons in hand or on the body, the main one first and others' last; or else the fists."""
        hands = self.status.in_hand, self.status.off_hand
        if hands not in self._armed:
            self._armed[hands] = self._armed_with(*hands)
        return self._armed[hands]

    def _armed_with(self, main: int, off: int) -> Sequence[Arm]:
        weapons = (*self.sheet.weapons, *(each for each in self.in_hands() if each.number > FOREIGN))
        armed = [each for each in weapons if each.hands <= (main, off).count(each.number)]
        armed.sort(key=lambda each: (each.number > FOREIGN, each.number != main))
        if routine := self.routine_arms:
            armed.sort(key=lambda each: routine.index(each) if each in routine else len(routine))
        return armed or [self.sheet.fists]

    @property
    def weapon(self) -> Arm:
        return self.armed_with()[0]

    @property
    def off_weapon(self) -> Arm | None:
        """A second weapon, in the off hand."""
        main, off = self.status.in_hand, self.status.off_hand
        held = self.arm(off) if main and off and main != off else None
        return None if held is self.sheet.shield else held

    def ready(self) -> Sequence[Arm]:
        """The weapons that the fighter can attack with now."""
        status = self.status
        if status.holding is not None:
            return ()
        if status.holds or status.conditions or status.pile is not None or status.piling is not None:
            usable = list(filter(self._can_use, self.armed_with()))
            bare_handed = not (usable or self.beast) and self._can_use(self.sheet.fists)
            return [self.sheet.fists] if bare_handed else usable
        return self._armed.get((status.in_hand, status.off_hand)) or self.armed_with()

    def _can_use(self, weapon: Arm) -> bool:
        main, off = self.usable_arms()
        if weapon.unarmed:
            return main or off
        if not weapon.hands:
            # A hold on the arm stops a creature's main attack.
            return not self.pinned and not (self.status.holds and weapon.number == 1)
        if self.in_close_quarters and not weapon.small:
            return False
        in_main, in_off = weapon.number == self.status.in_hand, weapon.number == self.status.off_hand
        return (main or not in_main) and (off or not in_off)

    def melee_weapon(self) -> Arm | None:
        """What the fighter would meet a foe with."""
        ready = self.ready()
        for weapon in ready:
            if not weapon.range:
                return weapon
        return self.sheet.fists if ready and not self.beast else None

    # The round's attacks

    def attacks(self, weapon: Arm) -> int:
        """In a round that is fought with this weapon, and with the rest of any routine that it is in."""
        if self.routine and weapon in self.routine_arms:
            return len(self.routine_arms)
        return weapon.attacks + self.bonus_attacks

    def attacks_left(self, weapon: Arm) -> int:
        """A mixed round has as many attacks as its best weapon allows, and each keeps its own limit."""
        plan = self.status.plan
        own = (self.routine and self.routine_arms.count(weapon)) or weapon.attacks + self.bonus_attacks
        if plan is None:
            return own
        return min(own - plan.spent_with(weapon.number), self._round_left(plan, weapon))

    def _round_left(self, plan: Plan, weapon: Arm) -> int:
        allowance = max(self.attacks(weapon), plan.allowance)
        return allowance - (0, allowance // 2, allowance)[plan.halves] - plan.spent

    def strikes_left(self, weapon: Arm) -> list[Arm]:
        """The weapon of each attack that is left: this one, or those of a routine that it is in."""
        if not (self.routine and weapon in self.routine_arms):
            return [weapon] * self.attacks_left(weapon)
        armed, strikes = self.armed_with() if self.status.holds else self.ready(), list[Arm]()
        for each in self.routine_arms:
            if each in armed and strikes.count(each) < self.attacks_left(each):
                strikes.append(each)
        return strikes[: max(0, self._round_left(self.plan, weapon))]

    def book(self, slots: Sequence[Slot], weapon: Arm | None = None, spent: int = 0) -> None:
        """Add turns to the plan, at a cost in attacks with the weapon."""
        self.status.plan = _booked(self, self.plan, slots, weapon, spent)

    def book_alike(self, turn: Turn, count: int) -> None:
        """The same for one attack, made so many times."""
        self.status.plan = _booked_alike(self, self.status.plan, turn, count)

    def has_begun(self) -> str | None:
        """Bars what must be declared before any attack."""
        return "must be declared before any attack" if self.plan.spent else None

    def bar_whole_round(self) -> str | None:
        return "takes the whole round" if self.plan.spent or self.plan.halves else None

    # Moving

    def entangled(self) -> str | None:
        status = self.status
        if status.holds:
            return "is held"
        if status.holding is not None:
            return "is holding a foe"
        return "is in close quarters" if self.in_close_quarters else None

    def rooted(self) -> str | None:
        """Why the fighter cannot move."""
        if self.prone and not self.plan.rising:
            return "is on the ground"
        stuck = not self.tmr or (self.status.conditions and self.idled_by)
        return self.entangled() or ("cannot move" if stuck else None)


Table = engine.Table[Fighter, Scene, Switches]


def _booked(fighter: Fighter, plan: Plan, slots: Sequence[Slot], weapon: Arm | None, spent: int) -> Plan:
    if fighter.sheet.first_strike and weapon:
        slots = [structs.replace(slot, first_strike=True) for slot in slots]
    allowance = max(plan.allowance, fighter.attacks(weapon)) if weapon else plan.allowance
    return structs.replace(plan, slots=(*plan.slots, *slots), allowance=allowance, spent=plan.spent + spent)


@lru_cache(maxsize=4096)
def _booked_alike(fighter: Fighter, plan: Plan | None, turn: Turn, count: int) -> Plan:
    """Fighters make the same few plans round after round."""
    return _booked(fighter, plan or NO_PLAN, [Slot(turn)] * count, fighter.arm(turn.weapon), count)


def _routine(sheet: Sheet, names: Sequence[str], bonus_attacks: int) -> tuple[Arm, ...]:
    """Weapons of one name take turns, and the first of all makes any attacks from haste or extra limbs."""
    alike = {name: cycle([each for each in sheet.weapons if each.name == name]) for name in names}
    arms = tuple(next(alike[name]) for name in names)
    return arms + arms[:1] * bonus_attacks


def _with(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    return tuple(sorted({*items, item}))


def _without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    return items and tuple([each for each in items if each != item])


def standing_foes(table: Table, fighter: Fighter) -> list[Fighter]:
    return table.standing_foes(fighter)


def foes_within(table: Table, fighter: Fighter, feet: int = REACH) -> list[Fighter]:
    return table.ground.within(fighter, feet, table.standing_foes(fighter))


def engaged(table: Table, fighter: Fighter) -> bool:
    return bool(foes_within(table, fighter))


def foes_reached(table: Table, fighter: Fighter, most: int = 0, reach: int = REACH) -> list[Fighter]:
    """Those whom it could attack after moving up to `most`. There must be a way, and a place."""
    return table.ground.reachable(fighter, most, reach, standing_foes(table, fighter))


def held_up(table: Table, fighter: Fighter) -> bool:
    """Whether it is in a melee that it cannot walk out of."""
    near = foes_reached(table, fighter)
    return bool(near) and hold_up(table, fighter, near)


def hold_up(table: Table, fighter: Fighter, foes: Sequence[Fighter]) -> bool:
    """Whether these foes, who are in reach, keep the fighter there. Each holds up two."""
    if len(table.fighters) - len(table.foes(fighter)) <= HELD_UP:
        return True
    staying = [
        each
        for each in table.fighters
        if each.side == fighter.side and each is not fighter and not (each.status.out or each.status.stride)
    ]
    return len(staying) < HELD_UP * len(foes) or any(
        len(foe.within(REACH, staying)) < HELD_UP for foe in foes
    )


def can_retaliate(fighter: Fighter) -> bool:
    return (
        not (fighter.status.out or fighter.prone or fighter.idled_by) and fighter.melee_weapon() is not None
    )


def free_foes(table: Table, fighter: Fighter) -> list[Fighter]:
    """Those who could take hold of the fighter."""
    return [foe for foe in standing_foes(table, fighter) if not (foe.entangled() or foe.prone)]


def friends(table: Table, fighter: Fighter) -> list[Fighter]:
    """Those still standing on the fighter's side, itself included."""
    return [each for each in table.fighters if each.side == fighter.side and not each.status.out]
