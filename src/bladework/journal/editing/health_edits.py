"""The GM harms or heals one fighter or several, by a figure or by one roll of some dice."""

from random import Random

from bladework.engine import BadInput, dice, limits, listed, resisted, slug, spoken
from bladework.engine.dice import typed_faces
from bladework.engine.edits import change_health
from bladework.engine.fighter import AnyFighter
from bladework.engine.harm import stop_powers
from bladework.engine.log import Entry
from bladework.engine.names import printable
from bladework.engine.notation import plain
from bladework.journal.actions import SetHealth, Who
from bladework.journal.editing.edits import present
from bladework.journal.runner import Runner

MOST_NAMED = 6


def set_health(runner: Runner, edit: SetHealth) -> str:
    """All are changed in one step, so that they fall together. Gives what was done."""
    if (edit.to is None) == (edit.change is None):
        raise BadInput("give health either a figure to go `to` or a `change`.")
    fighters, table = _fighters(runner, edit), runner.table
    change, roll = _amount(runner, edit, fighters)
    types = (slug(printable(edit.harm_type)),) if edit.harm_type.strip() else ()
    if types and (edit.to is not None or change > 0):
        raise BadInput("a type of harm goes with a `change` that takes health away, such as -4d6.")
    entries, changes = [], {}
    for fighter in fighters:
        full, shown = fighter.full_health, table.health[fighter.index]
        by = -resisted(fighter, -change, types) if types else change
        wanted = min(full, shown + by) if edit.to is None else edit.to
        if not -limits.HEALTH <= wanted <= full:
            raise BadInput(f"{fighter}'s health must be from {-limits.HEALTH:,} to {full:,}.")
        # A change and not a figure, since the unfinished step will deal again any harm that it has dealt.
        changes[fighter] = wanted - shown
        aside = "".join(f" ({spoken(each)}: {fighter.resists[each]})" for each in types if by != change)
        text = f"The GM changes {fighter}'s health from {shown} to {wanted}{aside}."
        entries.append(Entry("edit", text, text if fighter.side == runner.party else "", (fighter.index,)))

    def make() -> None:
        for fighter, by in changes.items():
            change_health(table, fighter, by, edit.nonlethal)
            if by < 0:
                stop_powers(fighter, types)

    *earlier, last = *roll, *entries
    if earlier:
        runner.write(*earlier)
    runner.amend(last, make)
    if roll or not entries[1:]:
        return (*roll, *entries)[0].text
    return f"The GM changes the health of {_named(fighters)}."


def _fighters(runner: Runner, edit: SetHealth) -> list[AnyFighter]:
    if (edit.fighter is None) == (edit.fighters is None):
        raise BadInput("give health either one `fighter` or a list of `fighters`.")
    if edit.fighter is not None:
        return [present(runner, edit.fighter)]
    return list(dict.fromkeys(each for who in edit.fighters or () for each in _called(runner, who)))


def _called(runner: Runner, who: Who) -> list[AnyFighter]:
    """A side, or the name of some copies, stands for those of them who are there and not dead."""
    table, entrants = runner.table, runner.fight.entrants
    if isinstance(who, int) or not who or slug(who) in (slug(each.name) for each in entrants):
        return [present(runner, who)]
    pairs = zip(table.fighters, entrants, strict=True)
    called = [one for one, each in pairs if slug(who) in (slug(each.side), slug(each.group))]
    there = [each for each in called if not (runner.seats[each.index].removed or each.spared)]
    living = [each for each in there if table.to_raise(each) is not None]
    if called and not living:
        raise BadInput(f"none of {who[:60]!r} is alive and here. Name each one that you mean.")
    return living or [present(runner, who)]


def _amount(runner: Runner, edit: SetHealth, fighters: list[AnyFighter]) -> tuple[int, list[Entry]]:
    """The change, with the log's line for any dice. Their sign says whether the whole roll harms or heals."""
    text = plain(edit.change).strip() if isinstance(edit.change, str) else f"{edit.change or 0:+}"
    if not text.startswith(("+", "-")):
        raise BadInput(
            f"start the change with - to harm or + to heal, as in -{printable(text[:40]) or '4d6'}."
        )
    thrown, sign = dice(text[1:].strip()), -1 if text[0] == "-" else 1
    if sum(thrown.sides) + thrown.bonus > limits.HEALTH:
        raise BadInput(f"{thrown} passes the limit of {limits.HEALTH:,} on a change of health.")
    given = [each for each in (edit.faces, edit.total) if each is not None]
    if len(given) > bool(thrown.sides):
        raise BadInput("give either the `faces` or the `total`, and only for a change that has dice.")
    if not thrown.sides:
        return sign * max(0, thrown.bonus), []
    if edit.total is None:
        # Dice of their own, so that the program's next roll is the one that it would have made.
        random = Random(f"{runner.seed}/health/{runner.logged}")
        faces = typed_faces(edit.faces, thrown) if isinstance(edit.faces, str) else edit.faces
        faces = tuple(random.randint(1, sides) for sides in thrown.sides) if faces is None else faces
        thrown.check(faces)
        total = sum(faces) + thrown.bonus
        shown = f"shows {' '.join(map(str, faces))}, making {total}"
    else:
        least, most = len(thrown.sides) + thrown.bonus, sum(thrown.sides) + thrown.bonus
        if not least <= edit.total <= most:
            raise BadInput(f"{thrown} cannot come to {edit.total}: it runs from {least} to {most}.")
        faces, total, shown = (), edit.total, f"comes to {edit.total}"
    kind = f" with {spoken(slug(printable(edit.harm_type)))}" if edit.harm_type.strip() else ""
    words = f"The GM {'harms' if sign < 0 else 'heals'} {_named(fighters)}{kind}: {thrown} {shown}."
    return sign * max(0, total), [
        Entry("edit", words, "", tuple(each.index for each in fighters), faces=faces)
    ]


def _named(fighters: list[AnyFighter]) -> str:
    return listed(fighters) if len(fighters) <= MOST_NAMED else f"{len(fighters)} fighters"
