"""`bladework odds` and `bladework resolve`."""

import re
from collections.abc import Sequence
from typing import Annotated

import msgspec
import typer

from bladework.analysis import odds as pricing
from bladework.analysis import resolve as settling
from bladework.analysis.attempts import Setup
from bladework.analysis.odds import Odds
from bladework.analysis.resolve import Suffered
from bladework.campaign import reading
from bladework.cli import completion
from bladework.cli.common import (
    Actor,
    File,
    Json,
    Seed,
    Sets,
    emit,
    say,
    seed_or_fresh,
    tell,
    warn,
)
from bladework.cli.odds_display import in_full, met_by, side_by_side
from bladework.engine.errors import BadInput, Illegal
from bladework.engine.figures import counted
from bladework.engine.names import find, listed, spoken

Target = Annotated[
    str,
    typer.Argument(
        metavar="TARGET", help="On whom: a foe, or an ally for a power.", autocompletion=completion.fighters
    ),
]
_MANEUVER = typer.Argument(
    metavar="MANEUVER",
    help="Or a power. Extras join with +, as in attack+caution.",
    autocompletion=completion.maneuvers,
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
    """Price a maneuver or power, or all of them."""
    fight = reading.load(file, sets or (), warn=warn)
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
    allied = len({fight.entrants[fight.index(name)].side for name in (actor, target)}) == 1
    pair = actor if actor == target else f"{actor} {'for' if allied else 'against'} {target}"
    exact = not any(isinstance(each, Odds) and each.attempts for each in found)
    say(f"{pair}: {'exact ' * exact}odds of one attempt ({fight.system.title})", "bold")
    say()
    if maneuver and isinstance(found[0], Odds):
        in_full(fight, found[0], actor, target)
    else:
        side_by_side(fight, found, actor, target, defense)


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
    """Settle one maneuver or power with your own dice. The program rolls any that you leave out."""
    fight, seed = reading.load(file, sets or (), warn=warn), seed_or_fresh(seed)
    setup = _setup(defense, circumstances, allies, targets, choose)
    faces = re.split("[,;+]", ",".join(dice or ()))
    try:
        result = settling.resolve(fight, actor, target, maneuver, setup, faces, seed)
    except Illegal as reason:
        raise Illegal(f"{met_by(maneuver, defense)} is not legal here: {reason}.") from None
    if json:
        document = msgspec.to_builtins(msgspec.structs.replace(result, entries=[]))
        del document["entries"]
        emit({**document, "seed": seed, "log": result.log})
        return
    tell(result.entries)
    actor, target = (fight.entrants[fight.index(name)].name for name in (actor, target))
    power = fight.powers.get(find(maneuver.split("+")[0], fight.maneuvers, "maneuver"))
    helps = bool(power and not power.hostile)
    touched = {target: result, **(result.others if power else {})}
    if helps:
        touched = {name: each for name, each in (touched | {actor: result.cost}).items() if _outcome(each)}
    for name, each in touched.items():
        say(f"On {name}: {_outcome(each, attacked=not helps)}.", "bold")
    if not touched:
        say("Nothing comes of it.", "bold")
    if result.unused_dice:
        say(f"Not needed: {listed(result.unused_dice)}.", "dim")
    if result.rolled:
        say(f"The program made {counted(result.rolled, 'roll')} (--seed {seed}).", "dim")


def _outcome(suffered: Suffered, attacked: bool = False) -> str:
    hit = ["a hit" if suffered.hit else "no hit"] if attacked else []
    harm = [f"{suffered.harm or 'no'} harm"] if attacked or suffered.harm else []
    healing = [f"{suffered.healing} health regained"] if suffered.healing else []
    return ", ".join([*hit, *harm, *healing, *map(spoken, suffered.effects)])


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
