"""A condition that a fight under way does not have yet: the bestiary's, or one that the GM makes up."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from bladework.encounter.bases import new_name
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.written import Written, with_rule
from bladework.engine import BadInput, find, slug, spoken
from bladework.journal import setups
from bladework.journal.actions import SetCondition
from bladework.journal.runner import Runner


def define(runner: Runner, written: Written, edit: SetCondition) -> Written | None:
    """Give the fight the condition that the edit names. Gives the encounter, if it was lacking."""
    fight, keys = runner.fight, _keys(edit)
    if not edit.on:
        return None
    if known := _spelled(edit, list(fight.conditions)):
        if keys:
            raise BadInput(f"{spoken(known)} is defined already. Set it by its name, or give yours another.")
        return None
    rules = HouseRules(fight.system)
    stock = list(rules.powers.conditions.stock)
    circumstances = [each.name for each in fight.system.circumstances]
    if circumstance := _spelled(edit, circumstances):
        raise BadInput(f"{spoken(circumstance)} is a circumstance in {fight.system.title}. Set it as one.")
    stocked = _spelled(edit, stock)
    if stocked and not keys:
        rules.powers.condition(stocked)
    else:
        name = new_name(edit.name)
        if not (edit.new or stocked):
            _check_spelling(name, [*fight.conditions, *stock, *circumstances])
        keys |= {"rounds": edit.rounds} if edit.rounds else {}
        rules.powers.conditions.apply({name: keys})
        rules.powers.check()
        written = with_rule(written, "conditions", name, keys)
    runner.seat(setups.within_limits(rules.added_to(fight)))
    runner.resume()
    return written


def _keys(edit: SetCondition) -> Written:
    """What the edit says that the condition does, as a file would write it."""
    keys = {key: getattr(edit, key) for key in ("text", "changes", "harm", "heal", "loses_turn", "lasting")}
    return {key: value for key, value in (keys | {"type": edit.harm_type}).items() if value}


def _spelled(edit: SetCondition, known: Sequence[str]) -> str | None:
    with suppress(BadInput):
        found = find(edit.name, known, "condition")
        return None if edit.new and found != slug(edit.name) else found
    return None


def _check_spelling(name: str, known: Sequence[str]) -> None:
    """A slip would make a condition that does nothing, in place of the one that was meant."""
    shortened = [each for each in known if len(name) > 2 and each.startswith(name)]
    if near := get_close_matches(name, known, n=1, cutoff=0.75) or shortened:
        raise BadInput(
            f"there is no condition {spoken(name)!r}. Did you mean {spoken(near[0])!r}? "
            "If not, mark yours as `new`."
        )
