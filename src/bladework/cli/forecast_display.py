"""A forecast in the terminal."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from msgspec import UNSET
from rich.table import Table
from rich.text import Text

from bladework.analysis.cost_words import crowds, margins, rows, spending
from bladework.analysis.forecast import Forecast
from bladework.cli.common import console, grid, say
from bladework.engine.fight import Fight
from bladework.engine.figures import counted
from bladework.engine.names import listed, printable
from bladework.report.estimate import UNSEEN, Estimate, how_solved

if TYPE_CHECKING:
    from bladework.analysis.evening import Evening


def show(fight: Fight, found: Forecast) -> None:
    outcomes = grid("Outcome", "Chance", right=["Chance"])
    for side, chance in found.wins.items():
        outcomes.add_row(Text(printable(f"win for {side}")), found.outcome(chance).percent())
    for name, chance in {"draw": found.draw, "stalemate": found.stalemate}.items():
        if chance:
            outcomes.add_row(name, found.outcome(chance).percent())
    sides = {each.name: each.side for each in fight.entrants}
    _print(outcomes, _fighters(found, sides))
    _notes(found, sides)
    about = "about " if found.method == "sampled" else ""
    limit = f", counting a stalemate as {fight.round_limit}" if found.stalemate else ""
    if found.stalemate and found.method == "sampled":
        say(f"A stalemate is a fight still undecided after round {fight.round_limit}.")
    lasts = f"The fight lasts {about}{found.mean_rounds:.1f} rounds on average{limit}. "
    say((lasts if found.mean_rounds else "") + _difficulty(found))
    _basis(found, "fight")


def show_evening(found: Evening) -> None:
    mortal = any(found.dies.values())
    figures = ["Wins", "Anyone\nfalls", *["Anyone\ndies"] * mortal, "Health\nlost", "±"]
    fights = grid("Fight", *figures, "Difficulty", right=figures)
    fights.padding, fights.collapse_padding = (0, 1), True
    for at, leg in enumerate(found.encounters, 1):
        fights.add_row(Text(printable(f"{at}. {leg.title}")), *_party_row(leg, mortal))
    for at, title in enumerate(found.unreached, len(found.encounters) + 1):
        fights.add_row(Text(printable(f"{at}. {title}")), *[""] * len(figures), "not reached")
    fights.add_row("The evening", *_party_row(found, mortal), style="bold")
    sides = dict.fromkeys(found.falls, found.party)
    _print(fights, _fighters(found, sides))
    _notes(found, sides)
    for at, leg in enumerate(found.encounters, 1):
        if leg.joins:
            say(f"Joining the party in fight {at}: {listed(leg.joins)}.")
    say("Each fight's figures are for the evenings that come to it. The difficulties are our own scale.")
    rests = [str(at) for at, leg in enumerate(found.encounters, 1) if leg.rested]
    if rests and len(rests) < len(found.encounters) - 1:
        say(
            f"The party rests before fight {listed(rests)}. "
            "The evening's share of health lost is that of its worst stretch without a rest."
        )
    elif found.rest:
        say("The party rests between fights. The evening's share of health lost is that of its worst fight.")
    _basis(found, "evening")


def _print(*tables: Table) -> None:
    for table in tables:
        say()
        console.print(table)
    say()


def _party_row(found: Forecast, mortal: bool) -> list[str]:
    party = found.party
    chances = [found.outcome(found.wins[party]), found.any_fall(party), *[found.any_death(party)] * mortal]
    widest = max(found.party_health_margin, *(each.margin for each in chances))
    margin = Estimate(0, widest, found.method).plus_minus(0).removeprefix("±")
    return [
        *(each.percent(0) for each in chances),
        f"{found.party_health_lost:.0%}",
        margin,
        found.difficulty_words,
    ]


def _fighters(found: Forecast, sides: Mapping[str, str]) -> Table:
    """With a row for each side of several. A column in which nothing ever happens is left out."""
    fates: dict[str, tuple[Callable[[str], Estimate], Callable[[str], Estimate] | None]] = {
        "Falls": (found.fall, found.any_fall)
    }
    if any(found.dies.values()):
        fates["Dies"] = found.death, found.any_death
    if found.flees is not UNSET:
        fates["Flees or yields"] = found.flight, None
    figures = [*fates, "Health lost"]
    table = grid("Fighter", "Side", *figures, right=figures)
    for heading, names in rows(found, sides):
        chances = (_mean(list(map(own, names))).percent() for own, _ in fates.values())
        lost = _amount(fmean(found.health_lost[name] for name in names))
        table.add_row(Text(printable(heading)), Text(printable(sides[names[0]])), *chances, lost)
    for side in crowds(sides.values()):
        chances = (anyone(side).percent() if anyone else "" for _, anyone in fates.values())
        table.add_row("anyone", Text(printable(side)), *chances, "", style="italic")
    return table


def _mean(chances: Sequence[Estimate]) -> Estimate:
    """Copies may all fall together, so their mean is no surer than one of them."""
    value, margin = fmean(each.value for each in chances), max(each.margin for each in chances)
    return Estimate(value, margin, chances[0].method)


def _notes(found: Forecast, sides: Mapping[str, str]) -> None:
    # Only one who was down from the start can be likelier to end so than anyone of its side is to fall.
    most = {side: found.anyone_falls[side] + UNSEEN for side in crowds(sides.values())}
    if down := [name for name, side in sides.items() if found.falls[name] > most.get(side, 1)]:
        say(f"Down already, and so not counted under anyone: {listed(down)}.")
    for line in spending(found):
        say(line)


def _amount(value: float) -> str:
    return f"{round(value, 1) + 0.0:.1f}"


def _difficulty(found: Forecast) -> str:
    return f"Difficulty for {found.party}, on our scale: {found.difficulty_words}."


def _basis(found: Forecast, what: str) -> None:
    say(_method(found, what))
    if found.caution:
        say(found.caution, "yellow")
    if found.best_play:
        say(found.best_play)
    say(found.why, "dim")


def _method(found: Forecast, what: str) -> str:
    outcomes, costs = Estimate(0, found.margin, found.method).plus_minus(), margins(found)
    if found.method == "exact":
        solved = how_solved([found.margin])
        but = f", but for what had to be sampled: {costs}" if costs else ""
        return f"{solved}{' for these tactics' if found.approximate else ''}{but}."
    return (
        f"{'Interrupted. ' if found.interrupted else ''}"
        f"Sampled from {counted(found.fights or 0, what)} with seed {found.seed}: "
        f"outcomes {outcomes} points, {costs}, 19 times in 20."
    )
