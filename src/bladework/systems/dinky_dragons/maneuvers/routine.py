"""Putting off a choice or an action, and changing weapons."""

from bladework.engine import Kind, Maneuver, Topic, Wording, with_article
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.fighter import MAIN_ARM, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action
from bladework.systems.dinky_dragons.maneuvers.blows import quick_blows
from bladework.systems.dinky_dragons.sheet import Sheet
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Phase

WEAPON = Topic("weapon", "What does {who} take up?")
BARE = "bare-hands"

UNDECIDED = Wording("{who} waits to see how the round goes.")
DELAYS = Wording("{who} delays to the end of the round.")
TAKES_UP = Wording("{who} takes up {weapon}.")
PUTS_AWAY = Wording("{who} frees both hands.")


class DecideLater(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return "the turn has come" if table.scene.phase is Phase.ACTING else None

    def declare(self, table: Table, fighter: Fighter, name: str, early: bool) -> None:
        table.tell(UNDECIDED(fighter))
        if quick_blows(fighter):
            table.scene.watching = sorted([*table.scene.watching, fighter.index])


DECIDE_LATER = Maneuver(
    "decide-later",
    DecideLater(),
    "Declare nothing now. Choose on your turn, or cut in before it with a quick Blow.",
    Kind.ROUTINE,
    rules="""
    Ruling: One who decides later is asked on its turn, and before any turn that a quick Blow could overtake.
    """,
)


class Delay(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.status.delayed:
            return "has delayed once already"
        last = table.scene.phase is Phase.ACTING and len(table.scene.waiting) == 1
        return "everyone else has acted" if last else None

    def declare(self, table: Table, fighter: Fighter, name: str, early: bool) -> None:
        fighter.status.delayed = True
        table.tell(DELAYS(fighter))
        if not early:
            initiative.requeue(table, fighter)


DELAY = Maneuver(
    "delay",
    Delay(),
    "Act last in the round, free to parry until then.",
    Kind.ROUTINE,
    rules="""
    Game: A fighter may put off its turn until the end of the round.
    Ruling: Several who delay act in their order of initiative, and each chooses when its turn comes.
    """,
)


class ChangeWeapon(Action, frozen=True):
    def offered(self, sheet: Sheet) -> bool:
        return sheet.has_shield or any(
            arm.row.style is not Style.UNARMED and not arm.row.natural for arm in sheet.weapons
        )

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.has(MAIN_ARM):
            return "the weapon arm is entangled"
        return None if self.choices(fighter) else "has nothing else to take up"

    def choices(self, fighter: Fighter) -> dict[str, int]:
        """What the main hand could hold instead, by name."""
        arms, held = fighter.arms, fighter.held
        found: dict[str, int] = {}
        for index in fighter.carried():
            name = arms[index].name
            if arms[index].row.natural:
                continue
            if arms[index] != held and all(arms[other] != arms[index] for other in found.values()):
                found[f"{name} {index + 1}" if name in found else name] = index
        if fighter.status.in_hand == BARE_HANDS:
            return found or ({"shield": len(arms)} if fighter.sheet.has_shield else {})
        # Bare hands are only ever better for a punch or a tackle.
        brawls = fighter.considers("tackle") or fighter.considers("punch")
        return {**found, BARE: BARE_HANDS} if brawls and fighter.free_hands < 2 else found

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        choices = self.choices(fighter)
        taken = table.choose(fighter, WEAPON, list(choices), about=choices)
        fighter.status.in_hand = choices[taken]
        arm = fighter.held
        table.tell(
            PUTS_AWAY(fighter)
            if taken == BARE
            else TAKES_UP(fighter, weapon=with_article(arm.name if arm else taken))
        )
        initiative.end_turn(table, fighter)


CHANGE_WEAPON = Maneuver(
    "change-weapon",
    ChangeWeapon(),
    "Spend the turn taking up another weapon, or freeing both hands.",
    Kind.ROUTINE,
    rules="Ruling: Taking up another weapon, or putting everything away, takes the turn.",
)
