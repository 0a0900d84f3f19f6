"""The GM changes a fighter in mid-fight: its name, its side, or anything on its sheet."""

from collections import Counter
from typing import Any, NamedTuple

from msgspec import structs

from bladework.encounter.building import check_side, entrants_of, keys_of, with_names_spelled
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.reading import refuse_key
from bladework.encounter.revising import respelled, revised
from bladework.encounter.written import Written, health_dice, house_rules
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput, Fight, limits, slug
from bladework.engine.edits import change_uses, refit
from bladework.engine.errors import within
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.log import Entry
from bladework.engine.system import AnySystem
from bladework.journal import actions, manners, setups
from bladework.journal.editing import renaming, rewriting, sheet_words
from bladework.journal.editing.edits import present
from bladework.journal.runner import Runner

_OF_THE_START = {
    "count": "Add a copy",
    "position": "Move it",
    "at": "Move it",
    "facing": "Move it",
    "wounds": "Change its health",
    "nonlethal": "Change its health",
    "circumstances": "Set the circumstance",
    "conditions": "Set the condition",
    "surprised": "Set the condition",
    "arrives": "Set or clear the condition `absent`",
    "hidden": "Hide or reveal it",
}
"""The keys that say how a fighter enters, each with what the GM does once it is in."""

_TRAITS = (
    "tactics",
    "maneuvers",
    "house_rules",
    "powers",
    "resists",
    "routine",
    "morale",
    "prefers",
    "notes",
)


class Revision(NamedTuple):
    """An edit that has been checked, and not yet made."""

    fight: Fight
    sheet: Written
    """The fighter's keys, for the encounter."""
    before: Any
    after: Any
    """These two are all its keys, as the game's `fighter_type`."""


def keys_of_the_start(system: AnySystem) -> set[str]:
    """A game from elsewhere may have a meaning of its own for one of them."""
    return _OF_THE_START.keys() - system.written_type.__struct_fields__


def sheet_of(runner: Runner, written: Written, who: int | str) -> Written:
    """The keys that the GM may change, as they now stand."""
    fighter = present(runner, who)
    sheet = _as_written(runner, written, fighter)
    rolled = {"health": fighter.full_health} if health_dice(sheet, written) else {}
    used = dict(Counter(fighter.status.powers_used))
    return sheet | rolled | ({"used": used} if used else {})


def _as_written(runner: Runner, written: Written, fighter: AnyFighter) -> Written:
    sheet = respelled(one_by_one(written)[fighter.index], runner.fight.system)
    left_out = {*keys_of_the_start(runner.fight.system), "used"}
    kept = {key: value for key, value in sheet.items() if key not in left_out}
    return kept | {"name": fighter.name, "side": fighter.side}


def revision(runner: Runner, written: Written, edit: actions.EditFighter) -> Revision:
    """Refuses whatever an encounter file would, and changes nothing."""
    fighter, rules = present(runner, edit.fighter), house_rules(written)
    old = _as_written(runner, written, fighter)
    now = old | {"used": dict(Counter(fighter.status.powers_used))}
    with within(fighter.name):
        new = _asked_for(now, edit, rules)
        if new.get("health") == fighter.full_health and health_dice(old, written):
            # The form shows the roll, and a copy should still make its own.
            new = {key: value for key, value in new.items() if key != "health"}
            new |= {key: old[key] for key in ("health",) if key in old}
    if new.get("used") == now["used"]:
        # It may be losing the power.
        del new["used"]
    (was,), (made,) = entrants_of(old, rules), entrants_of(new, rules)
    fight = setups.within_limits(rules.added_to(runner.fight))
    with within(fighter.name):
        entrant = _named(made, fight, fighter.index, [*fight.sides, runner.party], written)
    fight = fight.with_entrant(fighter.index, **_differences(was, entrant, fighter))
    fight = fight.with_rolled_health(f"{runner.seed}/{runner.logged}")
    before, after = (
        structs.replace(keys_of([sheet], rules)[0], used=used)
        for sheet, used in ((old, now["used"]), (new, made.used if "used" in new else now["used"]))
    )
    return Revision(fight, {key: value for key, value in new.items() if key != "used"}, before, after)


def _asked_for(now: Written, edit: actions.EditFighter, rules: HouseRules) -> Written:
    system = rules.system
    whole, changes = respelled(edit.sheet or {}, system), respelled(edit.changes, system)
    if edit.sheet is None and not changes:
        raise BadInput(
            "say what is to change: its `name`, `side`, `full_health` or another key of its sheet."
        )
    for key in (*whole, *changes):
        if key in keys_of_the_start(system):
            refuse_key(key, f"this says how a fighter enters the fight. {_OF_THE_START[key]} instead.")
    start = now if edit.sheet is None else {key: now[key] for key in ("name", "side", "used")} | whole
    new = revised(start, changes, rules) if changes else start
    return {"used": {}} | new


def _named(made: Entrant, fight: Fight, index: int, sides: list[str], written: Written) -> Entrant:
    """Under a name of its own, with its side and those whom it names spelled as the fight spells them."""
    others = [each for at, each in enumerate(fight.entrants) if at != index]
    taken = {slug(name): name for each in others for name in (each.name, each.group)}
    if slug(made.name) != slug(fight.entrants[index].name) and slug(made.name) in taken:
        refuse_key("name", f"{taken[slug(made.name)]!r} is taken. Give a name that nobody else has.")
    side = next((each for each in sides if slug(each) == slug(made.side)), None)
    if side is None:
        check_side(made.side, fight, written)
    return structs.replace(made, side=side or made.side)


def _differences(was: Entrant, made: Entrant, fighter: AnyFighter) -> dict[str, Any]:
    """Only what the edit touches is worked out again, so the rest stays as it was rolled, saved or set."""
    fight, entrant = fighter.fight, fighter.fight.entrants[fighter.index]
    changes = {key: getattr(made, key) for key in _TRAITS if getattr(made, key) != getattr(was, key)}
    changes |= {"name": made.name, "side": made.side} | ({"plan": ()} if "tactics" in changes else {})
    if made.health_dice != was.health_dice:
        changes |= {"sheet": made.sheet, "health_dice": made.health_dice}
    elif made.sheet != was.sheet:
        changes["sheet"] = (
            fight.system.with_health(made.sheet, fighter.full_health) if made.health_dice else made.sheet
        )
    everyone = [structs.replace(each, side=made.side) if each is entrant else each for each in fight.entrants]
    if "prefers" in changes:
        changes["prefers"] = with_names_spelled(structs.replace(made, morale=None), everyone).prefers
    if "morale" in changes:
        changes["morale"] = with_names_spelled(structs.replace(made, prefers=""), everyone).morale
    return changes


def edit(runner: Runner, written: Written, action: actions.EditFighter) -> tuple[str, Written]:
    """Gives what was done, and the encounter with the change written in."""
    found, was = revision(runner, written, action), present(runner, action.fighter)
    index, old_fight, health = was.index, runner.fight, runner.table.health[was.index]
    old, fight = old_fight.entrants[index], found.fight
    new = fight.entrants[index]
    more = fight.system.health(new.sheet) - was.full_health
    if health + more < -limits.HEALTH:
        raise BadInput(f"{was}: health: that would leave it with less than {-limits.HEALTH:,}.")
    entries = sheet_words.entries(index, (old, found.before), (new, found.after), fight, health, runner.party)
    if not entries:
        raise BadInput(f"that changes nothing about {was}.")
    if new.name != old.name:
        fight = renaming.with_references_kept(fight, index, old.name)
        renaming.follow(runner, fight, index)
    if (new.name, new.side) != (old.name, old.side):
        fight = renaming.with_former(fight, old_fight, index)
    fight = rewriting.with_start_kept(fight, index)
    _take_up(runner, fight, was, more, found, entries)
    if new.side != old.side:
        manners.change_sides(runner, index)
    what = " ".join(each.text for each in entries)
    return what, rewriting.rewritten(written, old_fight, runner.fight, index, found.sheet)


def _take_up(
    runner: Runner, fight: Fight, was: AnyFighter, more: int, found: Revision, entries: list[Entry]
) -> None:
    """The wounds stay, so health moves with full health."""
    index, shown = was.index, found.before.used
    runner.table.restore(runner.state)
    health = [each + more * (at == index) for at, each in enumerate(runner.state.health)]
    runner.state = structs.replace(runner.state, health=tuple(health))
    runner.seat(fight)
    table = runner.table
    fighter = table.fighters[index]
    # A change and not a figure, since the unfinished step will spend again any use that it has spent.
    gone = {name: found.after.used.get(name, 0) - shown.get(name, 0) for name in fighter.powers}

    def change() -> None:
        change_uses(table, fighter, gone)
        refit(table, fighter, was)

    if fighter.footprint > was.footprint:
        runner.deferred = tuple(each for each in runner.deferred if each.subject != (index, "square", ""))
    *earlier, last = entries
    if earlier:
        runner.write(*earlier)
    runner.amend(last, change)
