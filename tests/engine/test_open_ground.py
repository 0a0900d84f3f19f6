"""The line's short cut for one target gives what its full search gives."""

from random import Random

from bladework import encounter
from bladework.engine.sampled import SampledTable

SIDES = (("red", 3), ("blue", 10))


def test_reaches_agrees_with_reachable_among_screens_and_crowds():
    sides = [{"creature": "soldier", "name": side, "side": side, "count": count} for side, count in SIDES]
    table = SampledTable(encounter.build({"system": "flare", "fighters": sides}))
    ground, random, seen = table.ground, Random(1), set()
    red, blue = table.fighters[:3], table.fighters[3:]
    for _ in range(500):
        ground.round_begins()
        for fighter in table.fighters:
            fighter.status.position = random.randrange(0, 45, 5)
        attacker, target = random.choice(blue), random.choice(red)
        for each in random.sample(blue, random.choice([0, 8])):
            ground.engage(each, target)
        most, reach = random.choice([0, 15, 30]), random.choice([5, 10, 60])
        found = bool(ground.reachable(attacker, most, reach, [target]))
        assert ground.reaches(attacker, most, reach, target) == found
        seen.add((attacker.distance(target) <= most + reach, found))
    # Too far, near enough but held up or crowded out, and reached.
    assert seen == {(False, False), (True, False), (True, True)}
