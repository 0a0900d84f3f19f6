"""The live fight under each game's own rules."""

from contextlib import suppress
from random import Random

import pytest

from bladework import encounter
from bladework.engine import BadInput
from bladework.engine.grid.board import square_name
from bladework.journal.advising.prices import prices
from bladework.journal.saves import export
from bladework.journal.views import RollView
from tests.journal.playing import GAMES, GM, adventure, biggest_example, substance

pytestmark = pytest.mark.parametrize("game", GAMES)


def meddle(gm, system, random):
    card = random.choice([card for card in gm.view.fighters if not card.removed])
    edits = [("health", {"to": random.randint(-2, card.full_health)}), ("health", {"to": card.full_health})]
    edits += [("hide", {"hidden": not card.hidden})]
    if system.conditions:
        edits += [
            ("condition", {"name": random.choice(list(system.conditions)), "on": on}) for on in (True, False)
        ]
    if system.circumstances:
        edits += [("circumstance", {"name": random.choice(system.circumstances).name})]
    if drawn := gm.view.map:
        square = square_name(random.randrange(len(drawn.rows[0])), random.randrange(len(drawn.rows)))
        edits += [("move", {"square": square})]
    elif system.uses_positions:
        edits += [("move", {"position": random.randint(0, 20)})]
    if random.random() < 0.15:
        return gm.do("add", copy=card.id)
    if random.random() < 0.1 and card.id > 1:
        return gm.do("remove", fighter=card.id)
    kind, fields = random.choice(edits)
    with suppress(BadInput):
        return gm.do(kind, fighter=card.id, **fields)
    assert kind == "condition" or "square" in fields
    return gm.do("note", text="That changed nothing.")


def wander(game, seed, acts):
    """Random answers and edits, each undone and redone."""
    system, random = encounter.game(game), Random(seed)
    gm = GM((adventure if seed % 2 else biggest_example)(game), everyone=seed % 2 == 0, seed=seed)
    for _ in range(acts):
        before = substance(gm.view)
        if gm.view.outcome or random.random() < 0.2:
            meddle(gm, system, random)
        else:
            gm.carry_on(random)
            assert "started again" not in gm.view.notice
        after = substance(gm.view)
        assert substance(gm.do("undo").view) == before
        assert substance(gm.do("redo").view) == after
        assert all(card.health <= card.full_health for card in gm.view.fighters)
        in_sight = [card for card in gm.view.fighters if not (card.hidden or card.removed or card.arrives)]
        seen = gm.live.players_view()
        names = {card.name for card in seen.fighters}
        assert names == {card.players_name or card.name for card in in_sight} >= set(seen.order)
        assert len(names) == len(in_sight)
    return gm


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_any_answer_or_edit_can_be_undone_and_the_save_travels(game, seed):
    gm = wander(game, seed, acts=60)
    assert substance(gm.library.take_in(export.as_json(gm.live)).view()) == substance(gm.view)


def test_a_duel_with_typed_dice_ends_and_resumes_at_every_question(game):
    gm, random = GM(encounter.read(f"{game}-duel"), everyone=True), Random(2)
    while not gm.view.outcome:
        assert gm.view.round < 60
        view = gm.carry_on(random if isinstance(gm.view.question, RollView) else None).view
        assert gm.live.view() == view
    assert gm.reopen().log[-1] == gm.view.outcome


def test_the_first_choice_of_maneuver_is_priced(game):
    gm = GM(encounter.read(f"{game}-duel"), everyone=True).until(
        lambda view: getattr(view.question, "topic", "") == "maneuver"
    )
    basic = prices(gm.live.standing()).options[0]
    assert (basic.option, basic.target) == (encounter.game(game).basic_attack, 1 - gm.view.question.who)
    assert 0 < basic.odds.hit <= 1


def test_a_hidden_fighter_is_never_named(game):
    written = biggest_example(game)
    like = {key: value for key, value in written["fighters"][-1].items() if key != "at"}
    written["fighters"].append({**like, "name": "Lurker", "count": 1})
    gm = GM(written, hidden=["Lurker"])
    while gm.view.round < 4 and not gm.view.outcome:
        assert "Lurker" not in gm.carry_on().players
    assert any("Lurker" in line for line in gm.log)
