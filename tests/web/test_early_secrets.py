"""Answers given ahead of their questions tell a seat no more than those given in turn."""

from contextlib import suppress
from random import Random

import pytest

from bladework.engine import IDLE, BadInput
from tests.web.test_seats_secrets import (
    TOUGHER,
    Duel,
    Seated,
    _same_lots,  # noqa: F401
    answer_alike,
    attack_alike,
    is_the_attack,
    some_answer,
)
from tests.web.twins import pair

KNIFE = {"name": "Knife", "hidden": True}
QUESTIONS = 14


def faces(sides, random):
    return [random.randint(1, each) for each in sides]


def early_answer(question, random):
    """Any that a phone can send, and some that it should not."""
    action = some_answer(question, random)
    if hasattr(question, "sides"):
        more = faces(question.then[0].sides, random) if question.then else []
        return action | {"faces": action["faces"] + more + [1] * (random.random() < 0.15)}
    legal = [each.key for each in question.options if not each.reason]
    never = {"type": "never", "option": random.choice(legal)}
    return random.choice([action, action | {"always": True}, {"type": "repeat"}, never])


@pytest.mark.slow
@pytest.mark.parametrize("game", TOUGHER)
def test_secrets_make_no_difference_to_orders_repeats_or_dice_sent_ahead(game, tmp_path):
    random, twins = Random(1), pair(tmp_path, game, 1, mapped=True)
    seats, taken = [Seated(twin.app_state, "Hero", "Squire") for twin in twins], 0
    for _ in range(2 * QUESTIONS):
        for twin in twins:
            twin.view = twin.app_state.library.open(twin.view.id).view()
            if twin.view.paused:
                twin.do("proceed")
            twin.play_the_secret_turns()
        assert seats[0].seen() == seats[1].seen()
        if twins[0].view.outcome:
            break
        if not (asked := seats[0].questions):
            answer_alike(twins, random)
            continue
        action = early_answer(asked[at := random.randrange(len(asked))], random)
        one, other = (seat.answer(at, **action) for seat in seats)
        assert one == other, action
        taken += one is True
    assert taken >= 2


def with_and_without(lurker, home, game, *foes):
    return Duel(home / "a", game, {}, *foes), Duel(home / "b", game, {}, lurker, *foes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("game", TOUGHER)
def test_nor_does_a_lurker_within_reach(game, seed, tmp_path):
    random, foes = Random(seed), [{"name": "Cole"}, {"name": "Dirk"}][: seed % 3]
    duels = with_and_without(KNIFE | {"wounds": 3}, tmp_path, game, *foes)
    for _ in range(QUESTIONS):
        with suppress(BadInput):
            duels[0].until_asked()
        if duels[0].view.outcome:
            # The other fight cannot but go on, with the lurker still in it.
            break
        asked = duels[1].until_asked()
        assert duels[0].seen() == duels[1].seen()
        action = early_answer(asked, random)
        assert duels[0].answer(**action) == duels[1].answer(**action), action


def asks(topic):
    return lambda question: getattr(question, "topic", "") == topic


@pytest.mark.parametrize("game", TOUGHER)
def test_ruling_out_one_of_two_foes_leaves_the_other_though_a_third_lurks(game, tmp_path):
    duels = with_and_without(KNIFE, tmp_path, game, {"name": "Cole"})
    attack_alike(duels, asks("target"))
    assert [duel.answer(type="never", option="Brenna") for duel in duels] == [True, True]
    assert not any(asks("target")(each) for each in duels[1].questions)
    assert attack_alike(duels, is_the_attack).against == "Cole"


def test_an_order_takes_no_maneuver_that_only_a_lurker_makes_legal(tmp_path):
    duel = Duel(tmp_path, "storyteller", {"weapons": []}, KNIFE)
    duel.do("order", fighter="Aldric", option="disarm")
    while not asks("maneuver")(duel.until_asked()):
        duel.answer(type="roll", total=5)
    assert (duel.view.round, "disarm at Knife" in str(duel.view.log)) == (1, False)


@pytest.mark.parametrize(("picks", "struck"), [((), "Brenna"), (("Knife",), "Knife")])
def test_an_ordered_attack_waits_for_no_target_and_strikes_a_lurker_only_if_told_to(picks, struck, tmp_path):
    duel = Duel(tmp_path, "dinky-dragons", {}, KNIFE)
    for option in (*picks, "attack"):
        duel.do("order", fighter="Aldric", option=option)
    while (asked := duel.view.question).who:
        duel.do("choose", option=IDLE)
    assert (asked.label, duel.view.fighters[asked.against].name) == ("attack", struck)


def test_a_turn_that_the_gm_has_typed_ahead_does_not_name_a_lurker(tmp_path):
    duel = Duel(tmp_path, "storyteller", {}, KNIFE | {"name": "knife-man"})
    duel.do("line", text="aldric strike knife-man")
    assert duel.phones.view(duel.id).fighters[0].answered == ("strike",)
