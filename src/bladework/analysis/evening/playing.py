"""Playing evenings through, and adding up each fight and the whole."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from msgspec import structs

from bladework.analysis.budget import crowding, unfinished_work
from bladework.analysis.evening.stages import Stage, going_on
from bladework.analysis.ledger import Bill, Ledger, Stakes, Stock, marks
from bladework.analysis.sampling.samplers import LONGEST_FIGHT, SEATING, TRIAL_STEPS
from bladework.analysis.tactics import without_best
from bladework.analysis.tally import Tally
from bladework.encounter.carrying import member
from bladework.engine.fight import Entrant, Result
from bladework.engine.sampled import SampledTable


def trial(stages: Sequence[Stage], most: float) -> tuple[float, bool]:
    """The work of an evening that goes to its end, and whether one was finished within the `most`."""
    tables = [SampledTable(without_best(stage.fight), "trial") for stage in stages]
    evenings, work = 0, 0.0
    while work < TRIAL_STEPS:
        for stage, table in zip(stages, tables, strict=True):
            allowed = (most - work) / crowding(stage.fight)
            table.play(stage.start, min(LONGEST_FIGHT, allowed))
            work += _work(table)
            if not (table.result or evenings) and table.steps >= allowed:
                return max(2 * most, sum(unfinished_work(each.fight, 0) for each in stages)), False
        evenings += 1
    return work / evenings, True


def play(stages: Sequence[Stage], seed: str, evenings: int, most: float = inf) -> list[Tally]:
    """A tally for each stage, of the evenings that reach it, and then one for the whole. No evening is
    started after the `most` work."""
    usual = [SampledTable(without_best(stage.fight)) for stage in stages]
    bills = [Counter[Bill]() for _ in range(len(stages) + 1)]
    rounds, work = [0] * len(stages), 0.0
    for number in range(evenings):
        table, run = None, []
        for at, stage in enumerate(stages):
            table = _seated(stage, table, usual[at], f"{seed}/{number}/{at}")
            ledger = Ledger(table)
            result, left = table.play(stage.start), marks(table)
            bill = ledger.bill(result, table.health, ledger.dead(table.health, table.nonlethal, left), left)
            run.append(bill)
            bills[at][bill] += 1
            rounds[at], work = rounds[at] + table.round, work + _work(table)
            if result.winner != stage.ledger.party:
                break
        bills[-1][_whole(stages, run)] += 1
        if work > most:
            break
    return [
        Tally(each.total(), each, count, work)
        for each, count in zip(bills, [*rounds, sum(rounds)], strict=True)
    ]


def _work(table: SampledTable) -> float:
    return crowding(table.fight) * table.steps + SEATING * len(table.fighters)


def _seated(stage: Stage, last: SampledTable | None, usual: SampledTable, seed: str) -> SampledTable:
    """A table at the start of the stage, with the party as it left the last."""
    fight = stage.fight
    if last and stage.way_in:
        party = [member(last, last.fighters[each.index], each.sheet, stage.rested) for each in stage.arriving]
        party = going_on(last, party, stage.rested, stage.meanwhile)
        fight = structs.replace(stage.way_in.entered_by(party), party=fight.party)
    table = SampledTable(without_best(fight if stage.start else fight.with_rolled_health(seed)), seed)
    for fighter, like in zip(table.fighters, usual.fighters, strict=True):
        fighter.measure_as(like)
    table.take_up(stage.start)
    return table


def _whole(stages: Sequence[Stage], run: Sequence[Bill]) -> Bill:
    """What an evening cost the party, whose fighters go by their numbers in it."""
    party, last = stages[0].ledger.party, run[-1].result
    lost = [0.0] * (1 + max(number for stage in stages for number in stage.who.values()))
    fallen, fled, dead, spent = set[int](), set[int](), set[int](), Counter[Stock]()
    mauled = bereaved = False
    losses = [0.0]
    for stage, bill in zip(stages, run, strict=False):
        who, ledger = stage.who, stage.ledger
        losses.append(sum(bill.lost[index] for index in who) + (0 if stage.rested else losses[-1]))
        for index, number in who.items():
            lost[number] += bill.lost[index]
        for total, indexes in ((fallen, bill.result.fallen), (fled, bill.result.fled), (dead, bill.dead)):
            total.update(who[index] for index in indexes if index in who)
        spent.update({(who[index], name): uses for (index, name), uses in bill.spent if index in who})
        mauled |= any(index in who and index not in ledger.already_down for index in bill.result.fallen)
        bereaved |= any(index in who and index not in ledger.already_dead for index in bill.dead)
    won = last.winner == stages[len(run) - 1].ledger.party
    # Which of the foes won is of no account, but it is not a draw.
    winner = party if won else last.winner and ""
    return Bill(
        Result(winner, tuple(sorted(fallen)), last.stalemate, tuple(sorted(fled))),
        tuple(lost),
        max(_before_rests(stages, losses[1:])),
        tuple(sorted(dead)),
        tuple(spent.items()),
        frozenset([party] * mauled),
        frozenset([party] * bereaved),
    )


def _before_rests(stages: Sequence[Stage], so_far: Sequence[float]) -> list[float]:
    """What had been lost at each rest, and at the end."""
    return [*(lost for lost, after in zip(so_far[:-1], stages[1:], strict=False) if after.rested), so_far[-1]]


def stakes_of(stages: Sequence[Stage]) -> Stakes:
    """Everyone who is ever in the party. After a rest they have it all to lose again."""
    first = stages[0].ledger
    entrants: dict[int, Entrant] = {}
    fulls, hads = [Counter[int]()], [Counter[Stock]()]
    for stage in stages:
        who, ledger = stage.who, stage.ledger
        for index, number in who.items():
            entrants.setdefault(number, structs.replace(stage.fight.entrants[index], side=first.party))
        health = Counter({number: ledger.full[index] for index, number in who.items()})
        stocks = Counter(
            {(who[index], name): uses for (index, name), uses in ledger.had.items() if index in who}
        )
        if stage.rested:
            fulls, hads = [*fulls, health], [*hads, stocks]
        else:
            fulls[-1], hads[-1] = fulls[-1] | health, hads[-1] | stocks
    full, had = sum(fulls, Counter[int]()), sum(hads, Counter[Stock]())
    numbers = sorted(entrants)
    fight = structs.replace(stages[0].fight, entrants=tuple(entrants[number] for number in numbers))
    party_health = max(stage.ledger.health_of(stage.who) for stage in stages)
    return Stakes(
        fight, first.party, [full[number] for number in numbers], dict(had), party_health, first.mortal
    )
