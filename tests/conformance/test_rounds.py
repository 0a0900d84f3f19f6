"""A real round agrees with what is said of it beforehand, in any game."""

from collections import deque

import pytest

from bladework.analysis.attempts import LoneAttempt, Setup
from bladework.analysis.odds import Odds, all_odds, odds_from
from bladework.engine import IDLE, Asks, Kind
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Moment
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, ChoiceQuestion, RollQuestion
from bladework.engine.sampled import SampledTable
from bladework.engine.tactics import obvious
from tests.conformance.fights import duel, every_game, fights, under


class Recorded(PlayedTable):
    def __init__(self, *arguments):
        self.thrown = []
        super().__init__(*arguments)

    def _throw(self, throw):
        self.thrown.append((throw.who.index, throw.label, throw.roll))
        return super()._throw(throw)


def alone(fight, maneuver, seed):
    """A lone attempt by the first fighter on the second: the table, and each roll's key and faces."""
    attempt, faces = LoneAttempt(fight, *(each.name for each in fight.entrants), maneuver, Setup()), []
    table = Recorded(attempt.fight, seed)
    attempt.seat(table)
    step = attempt.begin
    while step or (table.result is None and fight.system.unsettled(table)):
        table.step(step)
        faces += [(key, answer) for key, answer in table.answers if answer.faces]
        step = None
    return table, faces


def in_a_round(fight, maneuver, faces, seed):
    """The first fighter uses the maneuver once, with those faces, and the second does something else."""
    table, faces, wanted = Recorded(fight, seed), deque(faces), [maneuver]
    if fight.maneuvers[maneuver].kind is Kind.EXTRA:
        wanted.insert(0, fight.system.basic_attack)

    def source(question):
        if isinstance(question, RollQuestion):
            return faces.popleft()[1] if faces and faces[0][0] == question.key else Answer()
        legal = [each.key for each in question.options if not each.reason]
        if question.who == 0 and wanted and wanted[-1] in legal:
            return Answer(wanted.pop())
        return Answer(IDLE if question.asks is Asks.ACTION else str(table.obvious(table.asking)))

    table.source = source
    table.run(until=lambda: table.round > 1)
    return None if wanted else table


@every_game
def test_a_lone_attempt_makes_the_rolls_that_the_maneuver_makes_in_a_real_round(game):
    fight, compared = under(duel(game), "plain"), set()
    for priced in all_odds(fight, *(each.name for each in fight.entrants)):
        if (
            not isinstance(priced, Odds)
            or priced.assumes
            or fight.maneuvers[priced.maneuver].kind not in (Kind.ACTION, Kind.EXTRA)
        ):
            continue
        for seed in range(8):
            lone, faces = alone(fight, priced.maneuver, seed)
            if real := in_a_round(fight, priced.maneuver, faces, seed):
                runs = [real.thrown[at : at + len(lone.thrown)] for at in range(len(real.thrown) + 1)]
                assert lone.thrown in runs, (priced.maneuver, seed)
                assert real.health[1] <= lone.health[1]
                compared.add(priced.maneuver)
    assert len(compared) >= 2


def defences(fight, seed, most):
    """Moments of a fight at which a defence is asked for, each with the legal places."""
    table, found = PlayedTable(fight, seed), []

    def source(question):
        if isinstance(question, ChoiceQuestion) and question.asks is Asks.DEFENSE:
            places = [place for place, each in enumerate(question.options) if not each.reason]
            found.append((table.moment(), question.against, places))
        return Answer()

    table.source = source
    table.run(until=lambda: len(found) >= most or table.round > 3)
    return found


@every_game
def test_a_defence_is_priced_against_the_blow_that_is_coming(game):
    """Its odds are those of playing on from that very moment."""
    count = 300
    for fight in fights(game, "random"):
        table = SampledTable(fight, seed=1)
        table.tactics = [obvious] * len(table.fighters)
        for moment, foe, places in defences(fight, 0, most=2)[:2]:
            start = Moment(moment.state, (*moment.path, places[-1]))
            try:
                priced = odds_from(fight, start, "", foe, budget=100_000)
            except TooMuchWork:
                continue
            if priced is None:
                continue
            attacker, target, exact = priced
            assert attacker == foe
            lost = 0
            for _ in range(count):
                table.take_up(start)
                table.step()
                table.run(until=lambda table=table: not table.fight.system.midway(table))
                lost += moment.state.health[target] - table.health[target]
            spread = sum(chance * (harm - exact.mean_harm) ** 2 for harm, chance in exact.harm.items()) ** 0.5
            assert lost / count == pytest.approx(exact.mean_harm, abs=4.5 * spread / count**0.5 + 0.02)


@every_game
def test_something_else_has_a_place_in_the_order(game):
    """The stop for it comes before the foe's blow in some fights, and after it in others."""
    fight, places = under(duel(game), "plain"), set()
    for seed in range(30):
        table, story = PlayedTable(fight, seed), []

        def source(question, story=story):
            if isinstance(question, RollQuestion):
                story += ["blow"] * (question.label == "attack")
            elif question.who == 0 and question.asks is Asks.ACTION:
                story.append("chosen")
                return Answer(IDLE)
            return Answer()

        table.source = source
        while table.round < 2 and not table.result:
            table.step()
            story += ["stop"] * (table.stopped_for == 0)
        if "stop" in story and "blow" in story:
            assert story.count("stop") == story.count("chosen") or table.result or story[-1] == "chosen"
            places.add(story.index("stop") < story.index("blow"))
    assert places == {True, False}
