"""The default tactics judge a blow by the real rule."""

import pytest

from bladework.engine.script import Script
from tests.systems.action_points.scenes import duel, opened


def first_pick(aldric=None, brenna=None, **rules):
    scene = opened(duel({"tactics": "default", **(aldric or {})}, brenna, **rules))
    scene.table.source = Script([], {})
    scene.table.step()
    return scene.table.scene.chosen


@pytest.mark.parametrize("house_rule", [{"attack": {"wp": -6}}, {"stunning-strike": {"wp": -8}}])
def test_a_stun_is_not_tried_where_a_house_rule_leaves_it_too_weak_to_knock_out(house_rule):
    assert first_pick() == ("stunning-strike",)
    assert "stunning-strike" not in first_pick(**house_rule)


def test_wrestling_is_chosen_by_what_a_choke_really_deals():
    """A fist at WP -2 deals a mean of 0.3 through plate. A choke deals 3.6, or 0.1 at -7."""
    pair = {"weapons": []}, {"weapons": [], "armor": "plate"}
    assert first_pick(*pair) == ("grapple",)
    assert "grapple" not in first_pick(*pair, choke={"wp": -7})
