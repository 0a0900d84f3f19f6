"""The GM's edits, conditions and falling, in any game."""

from functools import partial
from random import Random

import pytest
from msgspec import structs

from bladework import encounter
from bladework.engine import IDLE, Asks, edits
from bladework.engine.played import PlayedTable
from bladework.engine.powers.pending import Task
from bladework.engine.questions import Answer, ChoiceQuestion
from tests.conformance.fights import Observed, duel, every_game, random_play, some, under

every_condition = pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game in encounter.game_names() for name in encounter.game(game).conditions],
)


def card(table, fighter):
    return [each.name for each in table.fight.system.view(table, fighter).conditions]


def idly(question):
    """Everyone does something else, and so undoes no condition."""
    idle = isinstance(question, ChoiceQuestion) and question.asks is Asks.ACTION
    return Answer(IDLE) if idle else Answer()


def idle_duel(game, rounds):
    """A duel between fighters who do nothing, as this round begins."""
    table = PlayedTable(under(duel(game), "plain"), source=idly)
    table.run(until=lambda: table.round == rounds)
    return table


@every_game
def test_a_fight_goes_on_after_any_edit_by_the_gm(game):
    system = encounter.game(game)
    for whole in random_play(game)[::2]:
        random = Random(whole.seed)
        for state in some(whole.states, 6):
            newcomer = structs.replace(random.choice(whole.fight.entrants), name="Newcomer")
            fight = structs.replace(whole.fight, entrants=(*whole.fight.entrants, newcomer))
            table = Observed(under(fight, random.choice(["random", "default", "plain"])), whole.seed)
            table.restore(state)
            one, other = random.sample(table.fighters[:-1], 2)
            health = random.choice([table.thresholds[one.index][-1], one.full_health])
            changes = [partial(edits.change_health, table, one, health - table.health[one.index])]
            for name in random.sample(sorted(system.conditions), min(2, len(system.conditions))):
                setting = partial(table.set_condition, other, name, random.choice([None, 2]))
                changes.append(random.choice([setting, setting, partial(table.clear_condition, other, name)]))
            if system.uses_positions:
                changes.append(partial(edits.move, table, other, random.choice([0, 20])))
            for change in changes:
                edits.amend(table, change)
            assert health == one.full_health or not system.view(table, one).fighting
            assert all(each in table.fighters for each in system.upcoming(table))
            table.play(rounds=state.round + 3)


@every_condition
def test_a_condition_can_be_set_and_cleared(game, name):
    table = idle_duel(game, 0)
    fighter = table.fighters[0]
    edits.amend(table, lambda: table.set_condition(fighter, name))
    assert name in card(table, fighter)
    edits.amend(table, lambda: table.clear_condition(fighter, name))
    assert name not in card(table, fighter)
    assert table.result is None
    assert table.fight.system.view(table, fighter).fighting


@every_condition
@pytest.mark.parametrize("set_in", [0, 1])
def test_a_condition_set_for_a_time_runs_out_and_the_fight_goes_on(game, name, set_in):
    """One that is set before the fight begins has its whole time too."""
    table = idle_duel(game, set_in)
    fighter = table.fighters[0]
    edits.amend(table, lambda: table.set_condition(fighter, name, 2))
    assert "2" in next(each.detail for each in fighter.shown_conditions() if each.name == name)
    table.run(until=lambda: table.round == 2)
    # The rules may end a hold or the like sooner, even for one who does nothing.
    assert name in card(table, fighter) or table.conditions[name].present
    table.run(until=lambda: table.round == 3)
    assert name not in card(table, fighter)
    assert table.result is None
    assert table.fight.system.view(table, fighter).fighting
    assert name not in fighter.status.conditions


@every_condition
@pytest.mark.parametrize("tactics", ["plain", "default", "random"])
def test_tactics_cope_with_a_fighter_or_a_foe_under_any_condition(game, name, tactics):
    table = Observed(under(duel(game), tactics), 0)
    edits.amend(table, lambda: table.set_condition(table.fighters[0], name, 2))
    table.play(rounds=3)
    assert table.round > 3 or any(fighter.band for fighter in table.fighters) or table.result.winner


@every_game
def test_being_put_out_for_good_ends_a_duel(game):
    for name, rule in encounter.game(game).conditions.items():
        if rule.out and not rule.rounds:
            table = idle_duel(game, 1)
            edits.amend(table, partial(table.set_condition, table.fighters[0], name))
            assert table.result.winner == table.fighters[1].side
            assert table.result.fallen == (() if rule.spared else (0,))


@every_game
@pytest.mark.parametrize("how", ["felled", "removed"])
def test_a_fighter_whom_the_gm_fells_or_removes_takes_no_further_part(game, how):
    checked = 0
    for whole in [each for each in random_play(game) if len(each.fighters) > 2][::2] or random_play(game):
        table, asked = PlayedTable(whole.fight, whole.seed), []
        table.source = lambda question, asked=asked: asked.append(question) or Answer()
        for state in some(whole.states, 40):
            table.restore(state)
            # Those who are about to act, or to be acted on, are the ones that a round has plans for.
            asked.clear()
            table.step()
            for index in {each for question in asked[:3] for each in (question.who, question.against)} - {
                None
            }:
                table.restore(state)
                fighter = table.fighters[index]
                if how == "felled" and not fighter.fighting:
                    continue
                # A power that has been paid for lands even if its user falls.
                if any(index in (each.who, *each.targets) for each in table.pending):
                    continue
                blow = table.thresholds[index][-1] - table.health[index]
                change = partial(edits.change_health, table, fighter, blow)
                table.log = []
                edits.amend(table, change if how == "felled" else partial(edits.remove, table, fighter))
                assert how == "removed" or any(index in entry.fighters for entry in table.log)
                asked.clear()

                def enough(table=table, last=state.round, index=index):
                    """A healer may raise the felled, but not the removed."""
                    tended = any(each.task is Task.HEAL and index in each.targets for each in table.pending)
                    return table.round > last or (tended and how == "felled")

                table.run(enough, table.steps + 12)
                assert [each for each in asked if index in (each.who, each.against)] == []
                checked += 1
    assert checked >= 10


@every_game
def test_a_fighter_whom_the_gm_raises_fights_again(game):
    table = PlayedTable(under(duel(game), "plain"))
    fighter = table.fighters[0]
    edits.amend(table, lambda: edits.remove(table, fighter))
    assert table.result
    edits.amend(table, lambda: edits.change_health(table, fighter, fighter.full_health - table.health[0]))
    assert table.result is None
    assert f"{fighter} is back in the fight." in [entry.text for entry in table.log]
    table.run(until=lambda: table.round == 2)
    assert any(entry.kind == "roll" and entry.fighters[0] == 0 for entry in table.log)


@every_game
def test_healing_stops_at_full_health_and_raises_the_fallen_but_not_the_dead(game):
    table = idle_duel(game, 1)
    fighter, start = table.fighters[0], table.state()
    for health in range(-fighter.full_health * 2, fighter.full_health + 1):
        table.restore(start)
        edits.amend(table, partial(edits.change_health, table, fighter, health - fighter.full_health))
        dead = table.fight.system.wound_words(fighter.sheet, health, 0) == "dead"
        edits.amend(table, lambda: table.heal(fighter, 3))
        assert table.health[0] == (health if dead else min(health + 3, fighter.full_health))
        assert (fighter.status.out == "fallen") == (table.health[0] <= table.thresholds[0][-1])


@every_game
def test_nothing_more_is_told_of_one_who_has_fallen(game):
    for name in [name for name, rule in encounter.game(game).conditions.items() if rule.out]:
        table = idle_duel(game, 1)
        edits.amend(table, partial(edits.remove, table, table.fighters[0]))
        table.log = []
        edits.amend(table, partial(table.set_condition, table.fighters[0], name, 1))
        assert [entry.text for entry in table.log if entry.kind == "event"] == []
