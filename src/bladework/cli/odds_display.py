"""How `bladework odds` prints its figures."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from rich.text import Text

from bladework.analysis.odds import Odds, Refusal, Toll
from bladework.cli.common import console, grid, say
from bladework.engine.fight import Fight, Kind
from bladework.engine.figures import counted
from bladework.engine.names import listed

_BARS = 12
_BAR_WIDTH = 30
_MOST_NAMED = 3


def side_by_side(
    fight: Fight, found: Sequence[Odds | Refusal], actor: str, target: str, defense: str | None
) -> None:
    legal = [each for each in found if isinstance(each, Odds)]
    if legal:
        _table(legal, actor, target)
        say()
    for assumption in dict.fromkeys(what for each in legal for what in each.assumes):
        names = [each.maneuver for each in legal if assumption in each.assumes]
        whose = "Each" if len(names) == len(legal) > 1 else listed(names)
        say(f"{whose} {'assumes' if whose == 'Each' or len(names) == 1 else 'assume'} {assumption}.", "dim")
    if any(_is_defense(fight, each) for each in legal):
        say(f"A defence is priced against {target}'s basic attack.", "dim")
    for each in legal:
        if each.attempts:
            say(_why_sampled(each))
    for refusal in found:
        if isinstance(refusal, Refusal):
            tried = met_by(refusal.maneuver, defense if refusal.reason.startswith(target) else None)
            say(f"{tried} is not legal: {refusal.reason}.")


def _why_sampled(found: Odds) -> str:
    attempts = counted(found.attempts, "attempt")
    return f"{found.maneuver} can go too many ways to list, so {attempts} were {found.margins()} (95%)."


def _table(legal: Sequence[Odds], actor: str, target: str) -> None:
    most = max(_likely_most(each.harm) for each in legal)
    harms = any(each.hit or each.mean_harm for each in legal)
    figures = ("Hit", "Mean", f"Harm 1-{most}") if harms else ()
    table = grid("Maneuver", *figures, f"On {target}", f"For {actor}", right=("Hit", "Mean"))
    for column in table.columns[:-2]:
        column.no_wrap = True
    for each in legal:
        struck = (
            (each.chance(each.hit), each.mean(each.mean_harm)) if each.hit or each.mean_harm else ("-", "-")
        )
        effects = [
            *_results(each, each),
            *(f"{names}: {', '.join(toll)}" for names, toll in _others(each).items()),
        ]
        cost = [
            *_chances(each, each.cost.spends, spend=True),
            *(_toll(each, each.cost) if actor != target else ()),
        ]
        shown = (*struck, _sparkline(each.harm, most)) if harms else ()
        table.add_row(each.maneuver, *shown, "\n".join(effects), "\n".join(cost))
    console.print(table)


def met_by(maneuver: str, defense: str | None) -> str:
    """What a refusal is about, since the fault may be the defence's."""
    return f"{maneuver} met by {defense}" if defense else maneuver


def in_full(fight: Fight, found: Odds, actor: str, target: str) -> None:
    guards = _is_defense(fight, found)
    say(found.maneuver + (f", against {target}'s basic attack" if guards else ""), "bold")
    for name in found.maneuver.split("+"):
        if change := fight.maneuvers[name].house_rule:
            say(f"  House rule: {change}.", "magenta")
    power = fight.powers.get(found.maneuver)
    if power:
        say(f"  House rule: {fight.maneuvers[found.maneuver].summary}", "magenta")
    for line in [*(f"This assumes {each}." for each in found.assumes), *found.working]:
        say(f"  {line}")
    struck = found.cost if guards else found
    if struck.hit or struck.mean_harm or not (power or found.cost.effects):
        say(f"  hit {found.chance(struck.hit)}, mean harm {found.mean(struck.mean_harm)}")
    lines = {f"on {target}": _results(found, found)}
    lines |= {f"on {names}": toll for names, toll in _others(found).items()}
    lines[f"on {actor}"] = _results(found, found.cost) if guards else _toll(found, found.cost)
    lines[f"it costs {actor}"] = list(_chances(found, found.cost.spends, spend=True))
    for heading, parts in lines.items():
        if parts:
            say(f"  {heading}: {', '.join(parts)}")
    if found.attempts:
        say(f"  {_why_sampled(found)}")
    if struck.mean_harm:
        say()
        say(f"Harm to {actor if guards else target}", "bold")
        _histogram(found, struck.harm, "red")
    name, healed = (target, found) if found.healing else (actor, found.cost)
    if power and healed.mean_healing:
        say()
        say(f"Health that {name} regains", "bold")
        _histogram(found, healed.healing, "green")
    elif power and healed.healing and not fight.entrants[fight.index(name)].wounds:
        say(f"{name} starts unhurt. Try --set {shlex.quote(f'{name}.wounds=5')}.", "dim")


def _is_defense(fight: Fight, found: Odds) -> bool:
    return any(fight.maneuvers[name].kind is Kind.DEFENSE for name in found.maneuver.split("+"))


def _chances(found: Odds, named: Mapping[str, float], spend: bool = False) -> Iterator[str]:
    for name, chance in named.items():
        yield name if spend and chance == 1 else f"{name} {found.chance(chance)}"


def _toll(found: Odds, toll: Toll) -> list[str]:
    hit = [f"is hit {found.chance(toll.hit)}"] if toll.hit else []
    harm = "<0.01" if toll.mean_harm < 0.005 else found.mean(toll.mean_harm)
    return [*hit, *([f"takes {harm} harm"] if toll.mean_harm else []), *_results(found, toll)]


def _results(found: Odds, toll: Toll | Odds) -> list[str]:
    """All but the hit and its harm."""
    healing = [f"regains {found.mean(toll.mean_healing)} health"] if toll.healing else []
    return [*healing, *_chances(found, toll.effects)]


def _others(found: Odds) -> dict[str, list[str]]:
    """Those who fare alike share a line."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, toll in found.others.items():
        alike.setdefault(tuple(_toll(found, toll)), []).append(name)

    def named(names: list[str]) -> str:
        shown = names if len(names) <= _MOST_NAMED else [names[0], f"{len(names) - 1} others"]
        return f"each of {listed(shown)}" if names[1:] else names[0]

    return {named(names): list(toll) for toll, names in alike.items() if toll}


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


def _histogram(found: Odds, harm: Mapping[int, float], color: str) -> None:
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
        console.print(Text.assemble(f"{label:>9} {found.chance(chance):>6} ", (bar, color)))
