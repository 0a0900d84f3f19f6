"""`bladework odds` and `bladework resolve`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Annotated

import msgspec
import typer
from rich.text import Text

from bladework import encounter
from bladework.analysis import odds as pricing
from bladework.analysis import resolve as settling
from bladework.analysis.attempts import Setup
from bladework.analysis.odds import Odds, Refusal, Toll
from bladework.cli import completion
from bladework.cli.common import (
    Actor,
    File,
    Json,
    Seed,
    Sets,
    console,
    emit,
    grid,
    say,
    seed_or_fresh,
    tell,
    warn,
)
from bladework.engine.errors import BadInput, Illegal
from bladework.engine.fight import Fight, Kind
from bladework.engine.figures import counted, percent
from bladework.engine.names import listed, spoken

Target = Annotated[str, typer.Argument(metavar="TARGET", help="On whom.", autocompletion=completion.fighters)]
_MANEUVER = typer.Argument(
    metavar="MANEUVER", help="Extras join with +, as in attack+caution.", autocompletion=completion.maneuvers
)
Defense = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The target's active defence.", autocompletion=completion.maneuvers),
]
With = Annotated[
    list[str] | None,
    typer.Option(
        "--with",
        metavar="NAME",
        help="A circumstance, such as rear. FIGHTER.NAME says whose.",
        autocompletion=completion.circumstances,
    ),
]
Allies = Annotated[
    list[str] | None,
    typer.Option(
        "--ally", metavar="NAME", help="An ally who takes part.", autocompletion=completion.fighters
    ),
]
Targets = Annotated[
    list[str] | None,
    typer.Option("--target", metavar="NAME", help="A further target.", autocompletion=completion.fighters),
]
Choose = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Answer a maneuver's question.")]
Faces = Annotated[
    list[str] | None, typer.Option(metavar="38,73", help="Each die's face, in the order asked.")
]

_BARS = 12
_BAR_WIDTH = 30


def odds(
    file: File,
    actor: Actor,
    target: Target,
    maneuver: Annotated[str | None, _MANEUVER] = None,
    defense: Defense = None,
    circumstances: With = None,
    allies: Allies = None,
    targets: Targets = None,
    choose: Choose = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Price a maneuver exactly, or all of them."""
    fight = encounter.load(file, sets or (), warn=warn)
    setup = _setup(defense, circumstances, allies, targets, choose)
    found = (
        [pricing.odds(fight, actor, target, maneuver, setup)]
        if maneuver
        else pricing.all_odds(fight, actor, target, setup)
    )
    if json:
        emit({"maneuvers": found})
        return
    actor, target = (fight.entrants[fight.index(name)].name for name in (actor, target))
    say(f"{actor} against {target}: exact odds of one attempt ({fight.system.title})", "bold")
    say()
    if maneuver and isinstance(found[0], Odds):
        _in_full(fight, found[0], actor, target)
    else:
        _side_by_side(fight, found, actor, target, defense)


def resolve(
    file: File,
    actor: Actor,
    target: Target,
    maneuver: Annotated[str, _MANEUVER],
    dice: Faces = None,
    defense: Defense = None,
    circumstances: With = None,
    allies: Allies = None,
    targets: Targets = None,
    choose: Choose = None,
    seed: Seed = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Settle one maneuver with the dice on your table. The program rolls any that you leave out."""
    fight, seed = encounter.load(file, sets or (), warn=warn), seed_or_fresh(seed)
    setup = _setup(defense, circumstances, allies, targets, choose)
    faces = re.split("[,;+]", ",".join(dice or ()))
    try:
        result = settling.resolve(fight, actor, target, maneuver, setup, faces, seed)
    except Illegal as reason:
        raise Illegal(f"{_met_by(maneuver, defense)} is not legal here: {reason}.") from None
    if json:
        document = msgspec.structs.asdict(result)
        del document["entries"]
        emit({**document, "seed": seed, "log": result.log})
        return
    tell(result.entries)
    outcome = [
        "a hit" if result.hit else "no hit",
        f"{result.harm or 'no'} harm",
        *map(spoken, result.effects),
    ]
    say(f"On {fight.entrants[fight.index(target)].name}: {', '.join(outcome)}.", "bold")
    if result.unused_dice:
        say(f"Not needed: {listed(result.unused_dice)}.", "dim")
    if result.rolled:
        say(f"The program made {counted(result.rolled, 'roll')} (--seed {seed}).", "dim")


def _setup(
    defense: str | None,
    circumstances: Sequence[str] | None,
    allies: Sequence[str] | None,
    targets: Sequence[str] | None,
    choose: Sequence[str] | None,
) -> Setup:
    choices = {}
    for text in choose or ():
        key, equals, choices[key] = text.partition("=")
        if not equals:
            raise BadInput(f"--choose {text}: write it as KEY=VALUE.")
    return Setup(defense, circumstances or (), allies or (), targets or (), choices)


def _side_by_side(
    fight: Fight, found: Sequence[Odds | Refusal], actor: str, target: str, defense: str | None
) -> None:
    legal = [each for each in found if isinstance(each, Odds)]
    if legal:
        most = max(_likely_most(each.harm) for each in legal)
        spread = f"Harm 1-{most}"
        table = grid("Maneuver", "Hit", "Mean", spread, f"On {target}", f"For {actor}", right=("Hit", "Mean"))
        for column in table.columns[:4]:
            column.no_wrap = True
        for each in legal:
            figures = (percent(each.hit), f"{each.mean_harm:.2f}") if each.hit else ("-", "-")
            effects = [
                *_chances(each.effects),
                *(f"{name}: {', '.join(_toll(toll))}" for name, toll in each.others.items()),
            ]
            cost = [*_chances(each.cost.spends, spend=True), *_toll(each.cost)]
            table.add_row(
                each.maneuver, *figures, _sparkline(each.harm, most), "\n".join(effects), "\n".join(cost)
            )
        console.print(table)
        say()
    for each in legal:
        for assumption in each.assumes:
            say(f"{each.maneuver} assumes {assumption}.", "dim")
    if any(_is_defense(fight, each) for each in legal):
        say(f"A defence is priced against {target}'s basic attack.", "dim")
    for refusal in found:
        if isinstance(refusal, Refusal):
            tried = _met_by(refusal.maneuver, defense if refusal.reason.startswith(target) else None)
            say(f"{tried} is not {'priced' if refusal.legal else 'legal'}: {refusal.reason}.")


def _met_by(maneuver: str, defense: str | None) -> str:
    """What a refusal is about, since the fault may be the defence's."""
    return f"{maneuver} met by {defense}" if defense else maneuver


def _in_full(fight: Fight, found: Odds, actor: str, target: str) -> None:
    guards = _is_defense(fight, found)
    say(found.maneuver + (f", against {target}'s basic attack" if guards else ""), "bold")
    for name in found.maneuver.split("+"):
        if change := fight.maneuvers[name].house_rule:
            say(f"  House rule: {change}.", "magenta")
    for line in [*(f"This assumes {each}." for each in found.assumes), *found.working]:
        say(f"  {line}")
    struck = found.cost if guards else found
    if struck.hit or not found.cost.effects:
        say(f"  hit {percent(struck.hit)}, mean harm {struck.mean_harm:.2f}")
    lines = {f"on {target}": list(_chances(found.effects))}
    lines |= {f"on {name}": _toll(toll) for name, toll in found.others.items()}
    lines[f"on {actor}"] = list(_chances(found.cost.effects)) if guards else _toll(found.cost)
    lines[f"it costs {actor}"] = list(_chances(found.cost.spends, spend=True))
    for heading, parts in lines.items():
        if parts:
            say(f"  {heading}: {', '.join(parts)}")
    if struck.mean_harm:
        say()
        say(f"Harm to {actor if guards else target}", "bold")
        _histogram(struck.harm)


def _is_defense(fight: Fight, found: Odds) -> bool:
    return any(fight.maneuvers[name].kind is Kind.DEFENSE for name in found.maneuver.split("+"))


def _chances(named: Mapping[str, float], spend: bool = False) -> Iterator[str]:
    for name, chance in named.items():
        yield name if spend and chance == 1 else f"{name} {percent(chance)}"


def _toll(toll: Toll) -> list[str]:
    hit = [f"is hit {percent(toll.hit)}"] if toll.hit else []
    return [*hit, *([f"takes {toll.mean_harm:.2f} harm"] if toll.mean_harm else []), *_chances(toll.effects)]


def _likely_most(harm: Mapping[int, float]) -> int:
    """The harm that is passed less than once in a thousand attempts."""
    above = 0.0
    for amount in sorted(harm, reverse=True):
        above += harm[amount]
        if above >= 0.001:
            return max(amount, 1)
    return 1


def _bins(harm: Mapping[int, float], most: int, count: int) -> dict[range, float]:
    """Harm from 1 up, in at most `count` even bins. The last takes in the tail."""
    width = ceil(most / count)
    spans = [range(low, low + width) for low in range(1, most + 1, width)]
    bins = dict.fromkeys(spans, 0.0)
    for amount, chance in harm.items():
        if amount:
            bins[spans[min((amount - 1) // width, len(spans) - 1)]] += chance
    return bins


def _sparkline(harm: Mapping[int, float], most: int) -> str:
    levels = (
        " .:-=+*#@" if console.options.ascii_only else " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"
    )
    bins = _bins(harm, most, 10).values()
    return "".join(levels[ceil(chance / max(bins) * 8)] if chance >= 0.0005 else " " for chance in bins)


def _histogram(harm: Mapping[int, float]) -> None:
    bins = _bins(harm, _likely_most(harm), _BARS)
    rows = {"0": harm.get(0, 0.0)}
    for span, chance in bins.items():
        open_ended = span.stop > _likely_most(harm) and max(harm) >= span.stop
        label = (
            f"{span.start}+"
            if open_ended
            else f"{span.start}-{span[-1]}"
            if len(span) > 1
            else str(span.start)
        )
        rows[label] = chance
    block = "#" if console.options.ascii_only else "\u2588"
    for label, chance in rows.items():
        bar = block * round(chance / max(rows.values()) * _BAR_WIDTH)
        console.print(Text.assemble(f"{label:>9} {percent(chance):>6} ", (bar, "red")))
