"""Solved play takes a feint for the strike that it seems."""

from bladework.analysis.budget import Work
from bladework.analysis.exact.duel import Duel
from bladework.analysis.tactics import opening
from bladework.encounter import load


def test_a_solved_defender_answers_a_feint_as_it_would_a_strike():
    sets = ['Aldric.tactics=["feint"]', 'Brenna.maneuvers=["strike", "parry"]', "Brenna.tactics=best"]
    fight = load("storyteller-duel", sets)
    start = opening(fight)
    duel = Duel(fight, start)
    solution = duel.solve(start, Work(600_000))
    region, health = duel.graph.regions[0, 0], start.state.health
    answers = {
        node: decision.choice.options[
            decision.choice.places.index(solution.choice(region.points[node], health))
        ]
        for node, decision in region.decisions.items()
    }
    deceived = {node: each.believed for node, each in region.decisions.items() if each.believed != node}
    assert all(answers[node] == answers[believed] for node, believed in deceived.items())
    assert "parry" in {answers[node] for node in deceived}, "one who saw the feint would spend no dice on it"
