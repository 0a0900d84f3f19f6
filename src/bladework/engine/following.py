"""Following a plan: the first rule that applies gives the answer, and the fighter's tactics give the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from bladework.engine.bands import HURT
from bladework.engine.choices import DETAIL, IDLE, Asks, Choice
from bladework.engine.fighter import AnyFighter, Fighter, standing
from bladework.engine.grid.places import DESTINATION, intended
from bladework.engine.names import slug
from bladework.engine.plan_rules import HALF, LEAST, MOST, NEAREST, PlanRule, When
from bladework.engine.powers.using import POWER_TARGET

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable
    from bladework.engine.tactics import Tactic


def _in_reach(table: AnyTable, fighter: AnyFighter, foes: Sequence[AnyFighter]) -> list[AnyFighter]:
    ground = table.ground
    return [foe for foe in foes if not foe.status.out and ground.feet(fighter, foe) <= ground.arms_length]


def _engaged(table: AnyTable, fighter: AnyFighter) -> bool:
    return bool(_in_reach(table, fighter, table.foes(fighter)))


def _hurt(table: AnyTable, fighter: AnyFighter) -> bool:
    return fighter.down_to(fighter.full_health // HURT)


def _ally_hurt(table: AnyTable, fighter: AnyFighter) -> bool:
    return any(_hurt(table, each) for each in standing(table.fighters) if each.side == fighter.side)


def _outnumbered(table: AnyTable, fighter: AnyFighter) -> bool:
    return 2 * len(standing(table.foes(fighter))) > len(standing(table.fighters))


HOLDS: dict[When, Callable[[AnyTable, AnyFighter], bool]] = {
    "always": lambda table, fighter: True,
    "engaged": _engaged,
    "clear": lambda table, fighter: not _engaged(table, fighter),
    "hurt": _hurt,
    "ally-hurt": _ally_hurt,
    "outnumbered": _outnumbered,
    "not-outnumbered": lambda table, fighter: not _outnumbered(table, fighter),
}


def following(rules: Sequence[PlanRule], usual: Tactic) -> Tactic:
    """The tactic of one who keeps these rules, and otherwise does as usual."""
    for_details = [rule for rule in rules if rule.does not in ("use", "avoid")]
    for_maneuvers = [rule for rule in rules if rule.does not in ("pick", "target")]

    def planned(table: AnyTable, choice: Choice[Any]) -> Any:
        barred: set[str] = set()
        for rule in for_details if choice.topic.asks is DETAIL else for_maneuvers:
            if rule.what in barred or not HOLDS[rule.when](table, choice.who):
                continue
            if (answer := answer_by(rule, table, choice)) is not None:
                return answer
            if rule.does in ("avoid", "wield") and choice.topic.asks is not DETAIL:
                # One who has the weapon in hand must not put it away again.
                barred.add(rule.what)
        return _without(barred, usual, table, choice) if barred else usual(table, choice)

    return planned


def answer_by(rule: PlanRule, table: AnyTable, choice: Choice[Any]) -> Any:
    """What the rule would answer if its condition held, or None if it has nothing to say."""
    if choice.topic.asks is DETAIL:
        return _detail(rule, table, choice)
    if rule.does == "use":
        return choice.first(rule.what)
    if rule.does == "wield" and choice.first(rule.what):
        held = table.fight.system.view(table, choice.who).holding
        return None if slug(rule.detail) in map(slug, held) else rule.what
    if rule.does == "go" and table.mapped and choice.first(rule.what):
        return _going(rule, table, choice)
    return None


def _going(rule: PlanRule, table: AnyTable, choice: Choice[Any]) -> Any:
    """One who is there already waits for the foe, unless it has something to shoot or to strike at."""
    fighter, rules = choice.who, table.grid.rules
    square = intended(table.grid, fighter, rules.pace(table, fighter), rule.detail)
    if square != fighter.status.position:
        return None if square is None else rule.what
    return None if rules.shoots(fighter) or _engaged(table, fighter) else choice.first(rules.hold)


def _detail(rule: PlanRule, table: AnyTable, choice: Choice[Any]) -> Any:
    if rule.does == "target":
        return (_targets(rule, table, choice) or None) if aims_at_a_foe(table, choice) else None
    if rule.does == "go":
        return choice.first(rule.detail) if choice.topic is DESTINATION else None
    if rule.does == "pick" and choice.topic.key != rule.what:
        return None
    legal = choice.legal()
    if rule.detail in (LEAST, HALF, MOST) and isinstance(choice.options[0], int):
        ranked = sorted(legal)
        return ranked[{LEAST: 0, HALF: (len(ranked) - 1) // 2, MOST: -1}[rule.detail]]
    return next((each for each in legal if isinstance(each, str) and slug(each) == slug(rule.detail)), None)


def aims_at_a_foe(table: AnyTable, choice: Choice[Any]) -> bool:
    """An area is left to the usual tactics, which count whom it would catch."""
    first = choice.options[0]
    if choice.topic is POWER_TARGET and table.fight.powers[choice.about].radius:
        return False
    return isinstance(first, Fighter) and first.side != choice.who.side


def _targets(rule: PlanRule, table: AnyTable, choice: Choice[Any]) -> list[AnyFighter]:
    """Allies agree among equals, by name, so that they fell foes one at a time."""
    fighter = choice.who
    foes = [foe for foe in (table.called(rule.what) if rule.what else choice.options) if foe.fighting]
    if not (foes := [foe for foe in foes if choice.first(foe)]):
        return []
    foes = fighter.nearest(foes) if rule.detail == NEAREST else _in_reach(table, fighter, foes) or foes
    if rule.what:
        foes = fighter.nearest(foes)
    return [min(foes, key=lambda foe: (foe.most_health, foe.name))]


def _without(barred: set[str], usual: Tactic, table: AnyTable, choice: Choice[Any]) -> Any:
    """The usual answer to the question with these maneuvers struck off. Tactics may name one regardless."""

    def is_barred(option: Any) -> bool:
        return not barred.isdisjoint(option.split("+"))

    def bar(option: Any) -> str | None:
        return "not in the plan" if is_barred(option) else choice.bar(option) if choice.bar else None

    narrowed = structs.replace(choice, bar=bar)
    for tactic in (usual, table.fight.system.plain):
        answer = tactic(table, narrowed)
        answers = answer if isinstance(answer, list) else [] if answer is None else [answer]
        if kept := [each for each in answers or narrowed.legal()[:1] if not is_barred(each)]:
            return kept
    return IDLE if choice.topic.asks is Asks.ACTION else None
