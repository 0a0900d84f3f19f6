"""All that knows a fighter by its name follows it to a new one."""

import re
from collections.abc import Callable

from msgspec import structs

from bladework.engine import Fight
from bladework.engine.fight import Entrant, Former
from bladework.journal.aliases import introduced
from bladework.journal.early.kept import Kept
from bladework.journal.records import Given, LastAnswers, Position
from bladework.journal.runner import Runner


def references(entrant: Entrant) -> set[str]:
    """The names of the fighters, or of the copies, that it goes for or follows."""
    targets = (each.what for each in entrant.plan if each.does == "target")
    return {entrant.prefers, entrant.morale.leader if entrant.morale else "", *targets} - {""}


def with_references_kept(fight: Fight, index: int, old: str) -> Fight:
    """The fighter has its new name already. It stays one of its copies only if someone names them all."""
    renamed = fight.entrants[index]
    kind = renamed.group or old
    fellows = any(kind in (each.group, each.name) for each in fight.entrants if each is not renamed)
    stays = fellows and any(kind in references(each) for each in fight.entrants)
    gone = {old} - {kind} if fellows else {old, kind}

    def name(known: str) -> str:
        return renamed.name if known in gone else known

    entrants = fight.with_entrant(index, group=kind if stays else "").entrants
    return structs.replace(fight, entrants=tuple(_referring(each, name) for each in entrants))


def with_former(fight: Fight, before: Fight, index: int) -> Fight:
    """A later encounter may list the fighter as it was. So too its fellow copies, which now go by name."""
    group = before.entrants[index].group
    for at, each in enumerate(before.entrants):
        if at == index or (group and each.group == group):
            fight = fight.with_entrant(at, formerly=each.formerly or Former(each.name, each.group, each.side))
    return fight


def _referring(entrant: Entrant, name: Callable[[str], str]) -> Entrant:
    morale = entrant.morale and structs.replace(entrant.morale, leader=name(entrant.morale.leader))
    plan = (
        structs.replace(each, what=name(each.what)) if each.does == "target" else each
        for each in entrant.plan
    )
    return structs.replace(entrant, prefers=name(entrant.prefers), morale=morale, plan=tuple(plan))


def follow(runner: Runner, fight: Fight, index: int) -> None:
    """Bring the runner's answers and the players' names into line with `fight`, which it is about to seat."""
    old, new = runner.fight.entrants[index].name, fight.entrants[index].name
    if old not in fight.maneuvers:
        _respell(runner, lambda option: new if option == old else option)
    whole_name = re.compile(rf"(?<!\w){re.escape(old)}(?!\w| \d)")
    for side, playing in runner.playing.items():
        plan = tuple(whole_name.sub(lambda _: new, sentence) for sentence in playing.plan)
        runner.playing[side] = structs.replace(playing, plan=plan)
    met = runner.met()
    if index in met:
        others = {at: alias for at, alias in met.items() if at != index}
        met = {**met, index: introduced(fight, others, [index])[index]}
    # Were they worked out afresh, the gap that this one leaves would close or open.
    runner.aliases = tuple(met.items())


def _respell(runner: Runner, option: Callable[[str], str]) -> None:
    """Every option that is kept: this step's, last round's, those given early, and standing orders."""

    def given(each: Given) -> Given:
        chosen = each.answer.option and option(each.answer.option)
        return structs.replace(each, answer=structs.replace(each.answer, option=chosen))

    runner.pending = tuple(map(given, runner.pending))
    kept = runner.kept.put_in(Position(runner.state, (), runner.party))
    plans = {
        key: LastAnswers(each.round, tuple(map(option, each.latest)), tuple(map(option, each.earlier)))
        for key, each in kept.plans.items()
    }
    aims = tuple(structs.replace(each, option=option(each.option)) for each in kept.aims)
    orders = tuple(structs.replace(each, option=option(each.option)) for each in kept.orders)
    runner.kept = Kept(structs.replace(kept, plans=plans, aims=aims, orders=orders))
