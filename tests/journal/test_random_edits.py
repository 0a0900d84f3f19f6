"""Whatever the GM changes about a fighter, at whatever question, the fight goes on, undoes and reopens."""

from random import Random

import pytest

from bladework import encounter
from bladework.encounter.bestiary import bestiary
from bladework.engine import BadInput
from bladework.engine.shapes import shape_of
from bladework.journal.advising.retracing import story_of
from bladework.journal.saves import export
from tests.journal.playing import GM, MAPPED, adventure, biggest_example, map_example, substance


def any_value(shape, system, random):
    if shape.picks:
        return random.choice(list(system.equipment[shape.picks]))
    match shape.kind:
        case "whole":
            return random.randint(int(max(1, shape.low or 0)), int(min(shape.high or 20, 20)))
        case "flag":
            return random.random() < 0.5
        case "word":
            return random.choice(list(shape.words))
        case "list":
            return [any_value(shape.items[0], system, random) for _ in range(random.randint(0, 3))]
        case "struct":
            return any_value(shape.fields[0].shape, system, random)
    return None


def any_changes(gm, card, system, random):
    fields = {each.key: each.shape for each in shape_of(system.written_type).fields}
    stock, key = bestiary(system), random.choice(list(fields))
    limited = [each.name for each in card.powers if each.uses]
    return random.choice(
        [
            {"name": f"{random.choice(['Grub', 'Aa', 'Zed'])} {random.randint(1, 99)}"},
            *[{"side": random.choice([*gm.view.sides, *gm.view.sides, "strangers"])}] * 2,
            {"full_health": random.choice([random.randint(1, 2 * card.full_health), "2d6+3"])},
            *[{"weapons": any_value(fields["weapons"], system, random), "routine": []}] * 3,
            *[{key: any_value(fields[key], system, random)}] * 2,
            {"size": any_value(fields["size"], system, random)},
            {"powers": random.sample(list(stock.powers), 2)},
            {"creature": random.choice(list(stock.creatures)), "weapons": None, "routine": None},
            {"used": {name: random.randint(0, 1) for name in limited}, "notes": str(random.random())},
        ]
    )


def meddle(game, seed, edits, watch=lambda gm: None):
    system, random, made = encounter.game(game), Random(seed), 0
    gm = GM((map_example, adventure, biggest_example)[seed % 3](game), everyone=True, seed=seed)
    for _ in range(edits):
        for _ in range(random.randint(0, 8)):
            if not gm.view.outcome:
                gm.carry_on(random)
        before, asked = substance(gm.view), gm.view.question
        involved = [asked.who, asked.who if asked.against is None else asked.against] if asked else []
        card = gm.view.fighters[random.choice([*involved, random.randrange(len(gm.view.fighters))])]
        try:
            gm.do("edit", fighter=card.id, **any_changes(gm, card, system, random))
        except BadInput:
            assert substance(gm.live.view()) == before
            continue
        made, after = made + 1, substance(gm.view)
        assert substance(gm.do("undo").view) == before
        assert substance(gm.do("redo").view) == after
        assert all(card.health <= card.full_health for card in gm.view.fighters)
        watch(gm)
    assert made > edits // 3
    if gm.view.sides[1:]:
        again = encounter.build(gm.live.standing().written)
        assert [each.side for each in again.entrants] == [each.side for each in gm.view.fighters]
    gm.do("control", fighters=list(range(len(gm.view.fighters))), decides="program", rolls="program")
    for side in gm.view.sides:
        gm.do("tactics", side=side, plays="plainly")
    while not gm.view.outcome:
        gm.do("proceed", rounds=200)
    return gm


@pytest.mark.slow
@pytest.mark.parametrize("game", MAPPED)
def test_random_edits_leave_a_fight_that_ends_undoes_and_reopens(game):
    gm = meddle(game, seed=0, edits=8)
    ended = substance(gm.view)
    assert substance(gm.reopen().view) == ended
    assert substance(gm.library.take_in(export.as_json(gm.live)).view()) == ended
    assert story_of(gm.live.archive()).outcome == gm.view.outcome
