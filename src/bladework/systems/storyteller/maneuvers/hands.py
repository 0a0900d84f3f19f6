"""Changing weapons, and picking one up."""

from bladework.engine import Kind, Lying, Maneuver, Topic, Wording, go_to_item, items_near, take_item
from bladework.systems.storyteller import effects
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers.action import Action
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import FOUND, Order

WEAPON = Topic("weapon", "Which weapon does {who} take up?")

FETCHES = Wording("{who} moves {gone:feet}, to {square}.")
TAKES_UP = Wording("{who} takes up the {weapon}.")
NOTHING = "no other weapon to take up"


def weapons_to_take(table: Table, who: Fighter) -> dict[str, tuple[int, Lying | None]]:
    """Each as `in_hand` would number it, with where it lies. The fighter's own come first."""
    found: dict[str, tuple[int, Lying | None]] = {}
    for lying in items_near(table.grid, who, who.speed) if table.mapped else ():
        owner, place = table.fighters[lying.owner.index].whose(lying.item)
        number = place if owner == who.index else FOUND * (owner + 1) + place
        weapon = who.arm(number)
        if weapon.row.hands <= who.sound_arms and weapon.row.strength <= who.sheet.strength:
            name = f"{table.fighters[owner]}'s {weapon.name}"
            found[f"{name} {place + 1}" if name in found else name] = number, lying
    own = {name: each for name, each in found.items() if each[0] < FOUND}
    return own | {name: (place, None) for name, place in who.spare_weapons().items()} | found


class Rearm(Action, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return not all(weapon.traits.natural for weapon in sheet.weapons)

    def suits_on_map(self, sheet: Sheet) -> bool:
        """One who came with bare hands may find a weapon."""
        return not sheet.weapons or self.suits(sheet)

    def bar(self, who: Fighter) -> str | None:
        return who.weapon_lock or who.occupied

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        return super().bar_declaring(table, who) or (None if weapons_to_take(table, who) else NOTHING)

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        if not (weapons := weapons_to_take(table, who)):
            return NOTHING
        number, lying = weapons[table.choose(who, WEAPON, list(weapons))]
        if lying:
            if gone := go_to_item(table.grid, who, lying, who.speed):
                effects.has_walked(who, gone)
                table.tell(FETCHES(who, gone=gone, square=table.ground.where(who)))
            take_item(lying.owner, lying.item)
        if who.status.in_hand >= FOUND:
            effects.let_fall(table, who)
        effects.take_up(who, number)
        who.lose("disarmed")
        table.tell(TAKES_UP(who, weapon=who.wielded.name))
        return None


REARM = Maneuver(
    "rearm",
    Rearm(),
    "Pick up a dropped weapon, or change to another.",
    Kind.ROUTINE,
    rules="""
    Ruling: Picking up a weapon, or changing to another, takes the turn.
    Ruling: On a map the fighter may first run to it. Anyone with hands and the Strength for it may take
        another's weapon, but gains none of its powers, and lets it fall on changing to a different one.
    """,
)
