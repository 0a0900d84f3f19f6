"""What a fight costs on average, each figure with its margin."""

from collections.abc import Hashable
from math import sqrt

from msgspec import Struct, structs

from bladework.analysis.ledger import Ledger, Stakes, Stock
from bladework.analysis.sampling.margins import Z, wilson
from bladework.analysis.tally import PARTY, Tally, tidy
from bladework.report.estimate import Estimate

NEVER = Estimate(0.0, 0.0, "exact")


class Costs(Struct, frozen=True):
    lost: list[Estimate]
    """By fighter, in points of health."""
    party_lost: Estimate
    """As a share of the party's full health."""
    spent: dict[Stock, Estimate]
    dies: list[Estimate]
    anyone_falls: dict[str, Estimate]
    anyone_dies: dict[str, Estimate]


def costs_of(ledger: Stakes, tally: Tally, unexplored: float | None = None) -> Costs:
    """The tally is a sample, unless the chance that it leaves `unexplored` is given."""
    fights, sides, mortal = int(tally.fights), ledger.fight.sides, ledger.mortal

    def chance(count: float) -> Estimate:
        if unexplored is not None:
            return Estimate(tidy(count), unexplored, "exact")
        return Estimate(count / max(1, fights), wilson(count, fights), "sampled", fights)

    def mean(key: Hashable, most: float, unit: float = 1) -> Estimate:
        total, squares = tally.sums[key] / unit, tally.squares[key] / unit**2
        if unexplored is not None:
            return Estimate(round(total, 9) + 0.0, unexplored * most, "exact")
        value = round(total / max(1, fights), 9) + 0.0
        return Estimate(value, mean_margin(total, squares, fights, most), "sampled", fights)

    return Costs(
        lost=[mean(index, full) for index, full in enumerate(ledger.full)],
        party_lost=mean(PARTY, 1, ledger.party_health),
        spent={stock: mean(stock, had) for stock, had in ledger.had.items()},
        dies=[chance(tally.dies[index]) if mortal else NEVER for index in range(len(ledger.full))],
        anyone_falls={side: chance(tally.anyone_falls[side]) for side in sides},
        anyone_dies={side: chance(tally.anyone_dies[side]) if mortal else NEVER for side in sides},
    )


def with_amounts(costs: Costs, other: Costs) -> Costs:
    """With the other's health lost and uses spent."""
    return structs.replace(costs, lost=other.lost, party_lost=other.party_lost, spent=other.spent)


def with_sampled_deaths(costs: Costs, ledger: Ledger, solved: Tally, sample: Tally) -> Costs:
    """For a duel. The chance of falling is known, so the sample need only say how many falls are fatal."""
    dies = []
    for index in range(len(ledger.full)):
        falls, seen = tidy(solved.falls[index]), int(sample.falls[index])
        fatal = min(seen, sample.dies[index])
        margin = falls * wilson(fatal, seen) + costs.dies[index].margin
        dies.append(Estimate(falls * fatal / seen if seen else 0.0, margin, "sampled", int(sample.fights)))
    by_side = {each.side: dying for each, dying in zip(ledger.fight.entrants, dies, strict=True)}
    return structs.replace(costs, dies=dies, anyone_dies=by_side)


def mean_margin(total: float, squares: float, trials: int, most: float) -> float:
    """The 95% margin of the mean of amounts from 0 to `most`. It is Wilson's with the variance that was
    seen, so it allows for a rare, heavy loss that the sample happened to miss."""
    if not trials:
        return most
    mean, weight = total / trials, Z * Z / trials
    variance = max(0.0, squares / trials - mean * mean)
    half = sqrt(weight * variance + (weight * most / 2) ** 2)
    return (half + weight * abs(most / 2 - mean)) / (1 + weight)
