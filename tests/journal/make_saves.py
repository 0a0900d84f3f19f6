"""Keep saves of each game named, for later releases to open: `python -m tests.journal.make_saves GAME...`

Each is named for its game and its format, and has beside it a record of what it means.
`--only KIND` makes just that one of KINDS. Remake one only before that format has been released.
"""

import json
import lzma
import shutil
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

from bladework import encounter
from bladework.encounter.bestiary import bestiary
from bladework.engine import BadInput
from bladework.journal.library import Library
from bladework.journal.records import FORMAT
from bladework.journal.saves import export
from bladework.journal.views import RollView
from tests.journal.meanings import meaning
from tests.journal.playing import GM, adventure, map_example

FOLDER = Path(__file__).parent / "saves"
TRIED, EXPORTED = 40, 3
MADE_UP = {"name": "moonstruck", "rounds": 3, "changes": {"attack": -1}, "harm": 1, "lasting": True}


def orderly(game, library):
    """A fight with typed dice, edits and a newcomer, left in the middle of a power or else of an attack."""
    gm, random = GM(adventure(game), library), Random(1)
    last = gm.view.fighters[-1]
    gm.do("add", copy=last.id, hidden=True).do("health", fighter=last.id, change=-1)
    gm.do("condition", fighter=0, **MADE_UP)
    while gm.view.round < 2 and not gm.view.outcome:
        gm.carry_on(random if isinstance(gm.view.question, RollView) else None)
    while not (gm.view.outcome or gm.live.standing().runner.table.attending) and gm.view.round < 5:
        gm.do("choose", option=powers[-1]) if (powers := _powers_open(gm.view)) else gm.carry_on()
    if gm.live.standing().runner.table.attending:
        return gm.live
    return gm.until(lambda view: view.outcome or getattr(view.question, "label", "") == "attack").live


def on_a_map(game, library):
    """The game's map fight with a wall built, a fighter moved and a hidden newcomer, left in an attack. The
    monsters play by a plan."""
    gm = GM(map_example(game), library)
    gm.until(lambda view: view.map.reach and len(view.map.reach.squares) > 20)
    reach, last = gm.view.map.reach, gm.view.fighters[-1]
    _, square, *_, wall = reach.squares
    gm.do("terrain", squares=[wall], mark="#").do("move", fighter=reach.who, square=square, facing="south")
    gm.do("add", copy=last.id, hidden=True).do("tactics", side=last.side, plays="ruthlessly", wait=True)
    gm.until(lambda view: view.map.reach and view.map.reach.targets)
    gm.do("choose", target=gm.view.map.reach.targets[0].fighter)
    return gm.until(lambda view: view.outcome or getattr(view.question, "label", "") == "attack").live


def with_early_answers(game, library):
    """Standing orders, a renamed member and a turncoat. The party does as last round, and types the dice that
    follow each roll. People roll for the monsters too, so those dice may have to wait. It is left with a turn
    and its dice given early."""
    gm, random = GM(encounter.read(f"{game}-skirmish"), library), Random(1)
    party = [each for each in gm.view.fighters if each.side == gm.view.party]
    foe, *_, turncoat = foes = [each for each in gm.view.fighters if each not in party]
    gm.do("control", fighters=[each.id for each in foes], rolls="person")
    gm.do("order", fighter=party[0].id, topic="target", option=foe.name)
    gm.do("order", fighter=party[0].id, option=turncoat.name, never=True)
    gm.do("edit", fighter=turncoat.id, name="Grub", side=gm.view.party)
    gm.do("edit", fighter=party[0].id, name="Marda")
    gm.do("edit", fighter=foe.id, full_health=foe.full_health + 10)

    def typed(*rolls):
        return " / ".join(" ".join(str(random.randint(1, sides)) for sides in each.sides) for each in rolls)

    gm.do("repeat", side=gm.view.party)
    attacks = []
    while gm.view.round < 2:
        if isinstance(gm.view.question, RollView):
            asked = gm.view.questions[-1]
            attacks += [asked] if asked.label == "attack" else []
            gm.do("roll", fighter=asked.who, faces=typed(asked, *asked.then))
        else:
            gm.carry_on()
    for each, attack in product(party, attacks):
        with suppress(BadInput):
            dice = typed(attack)
            gm.do("line", text=f"{gm.view.fighters[each.id].name} {foe.name} {dice}")
            if gm.live.archive().acts[-1].position.early_rolls:
                return gm.live
    raise AssertionError("no dice were left waiting")


def wild(game, library, seed, acts=150):
    """People run everyone at random, and the GM meddles. Most play the adventure."""
    random, system = Random(seed), encounter.game(game)
    small = [name for name in encounter.examples(game) if len(encounter.load(name).entrants) <= 8]
    written = adventure(game) if seed % 3 else encounter.read(random.choice(small))
    gm = GM(written, library, everyone=True, seed=seed)
    conditions = [*encounter.build(written).conditions, *bestiary(system).conditions]
    if seed % 2:
        gm.do("control", fighters=[each.id for each in gm.view.fighters], rolls="program")
    for _ in range(acts):
        who = random.choice(gm.view.fighters).id
        edits = [
            *[("condition", {"fighter": who, "name": random.choice(conditions), "rounds": 2})] * 3,
            ("condition", {"fighter": who, **MADE_UP}),
            ("circumstance", {"fighter": who, "name": random.choice(system.circumstances).name}),
            ("health", {"fighter": who, "change": random.randint(-3, 6), "nonlethal": random.random() < 0.3}),
            ("move", {"fighter": who, "position": random.randrange(0, 40, 5)}),
            ("add", {"copy": who, "hidden": random.random() < 0.5}),
            ("remove", {"fighter": who}),
            ("roll", {"modifiers": {"luck": 1}}),
            ("choose", {"option": "something-else", "note": "sings"}),
        ]
        with suppress(BadInput):
            if random.random() < 0.15:
                kind, fields = random.choice(edits)
                gm.do(kind, **fields)
            elif (powers := _powers_open(gm.view)) and random.random() < 0.5:
                gm.do("choose", option=random.choice(powers))
            elif not gm.view.outcome:
                gm.carry_on(random)
    return gm.do("undo").live


def _powers_open(view):
    options = getattr(view.question, "options", ())
    return [each.key for each in options if not each.reason and each.key in view.powers_offered()]


def _varied(value, path=""):
    """The fields that are in use, with the words that they hold."""
    if isinstance(value, dict):
        return {found for key, each in value.items() for found in _varied(each, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for each in value for found in _varied(each, path)}
    return {(path, value if isinstance(value, str) else bool(value))}


def keep_meaning(name, live):
    (FOLDER / f"{name}.meaning.xz").write_bytes(lzma.compress(json.dumps(meaning(live)).encode()))


def make_exports(game, library):
    """Of many wild fights, the few that between them use the most fields."""
    fights = [wild(game, library, seed) for seed in range(TRIED)]
    unseen = {live: _varied(meaning(live)["situations"]) for live in fights}
    for letter in "abcdefgh"[:EXPORTED]:
        live = max(unseen, key=lambda each: len(unseen[each]))
        unseen = {each: fields - unseen[live] for each, fields in unseen.items()}
        (FOLDER / f"{game}-{FORMAT}{letter}.json.xz").write_bytes(lzma.compress(export.as_json(live)))
        keep_meaning(f"{game}-{FORMAT}{letter}", live)


KINDS = {"": orderly, "map": on_a_map, "early": with_early_answers}


def make(game, library, only=None):
    for kind in KINDS if only is None else [only]:
        live, name = KINDS[kind](game, library), f"{game}-{FORMAT}{kind}"
        shutil.copy(live.path, FOLDER / f"{name}.sqlite")
        keep_meaning(name, live)
    if only is None:
        make_exports(game, library)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("games", nargs="+")
    parser.add_argument("--only", choices=KINDS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.games:
            make(name, Library(Path(scratch)), given.only)
