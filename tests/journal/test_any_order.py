"""However and whenever the same answers are given, the fight is the same."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest

from benchmarks import steps
from bladework.engine import IDLE, BadInput
from bladework.journal.advising.retracing import story_of
from bladework.journal.library import Library
from bladework.journal.views import RollView
from tests.journal.playing import GAMES, GM, adventure


def by_fighter(gm):
    """What each person has answered so far, in the order that the game asked."""
    archive, found = gm.live.archive(), defaultdict(list)
    acts = archive.acts[: archive.head.at + 1]
    finished = [each for act in acts for step in act.steps for each in step.answers]
    for each in (*finished, *acts[-1].position.pending):
        if each.by == "person":
            found[each.subject[0]].append(each)
    return found


def in_turn(written, seed, answers):
    gm, random = GM(written, seed=seed), Random(seed)
    for _ in range(answers):
        asked = gm.view.question
        if gm.view.outcome:
            break
        if asked is None or isinstance(asked, RollView):
            gm.carry_on(random)
        else:
            legal = [each.key for each in asked.listed() if not each.reason and each.key != IDLE]
            gm.do("choose", option=random.choice(legal) if legal and random.random() < 0.3 else asked.default)
    return gm


def typed(given):
    return " ".join(map(str, given.answer.faces))


def early_line(name, coming):
    """The fighter's next maneuver, with its target if that is what it is asked next."""
    if not coming or coming[0].subject[1] != "maneuver choice" or coming[0].answer.option == IDLE:
        return None
    target = [each.answer.option for each in coming[1:2] if each.subject[1] == "target choice"]
    return " ".join([name.upper(), coming[0].answer.option, *target])


def in_any_order(written, seed, wanted):
    """Gives the GM, and how often it used each shortcut."""
    gm, random, used = GM(written, seed=seed), Random(seed), Counter()
    while True:
        given, view = by_fighter(gm), gm.view
        left = {who: each[len(given[who]) :] for who, each in wanted.items()}
        if not any(left.values()):
            return gm, used
        if not view.question:
            gm.do("proceed")
            continue
        idle = [who for who in left if left[who] and not view.fighters[who].answered]
        who = random.choice(idle or list(left))
        if who in idle and (line := early_line(view.fighters[who].name, left[who])):
            # It may not be possible as things stand, though it will be by its turn.
            with suppress(BadInput):
                gm.do("line", text=line)
                used["line"] += 1
                continue
        asked = random.choice([view.question, *(each for each in view.questions if each.who in idle)])
        first, *rest = left[asked.who]
        if isinstance(asked, RollView):
            follows = asked.then and rest and f"/{asked.then[0].label}/" in rest[0].question
            follows = follows and rest[0].against == first.against and rest[0].answer.faces
            faces = f"{typed(first)} / {typed(rest[0])}" if follows else typed(first)
            gm.do("roll", fighter=asked.who, faces=faces)
            used.update(["follows"] * bool(follows) + ["out of turn"] * (asked is not view.question))
        else:
            gm.do("choose", fighter=asked.who, option=first.answer.option)
        match random.randrange(12):
            case 0:
                assert gm.do("undo").view.fighters == view.fighters
            case 1:
                gm.reopen().do("note", text="An edit runs the step again.")


def story(gm):
    return [entry.text for entry in gm.live.whole_log() if entry.kind != "note"]


def decisions(gm):
    chosen = (stage.chosen for stage in story_of(gm.live.archive()).stages)
    return [(each.question.key, each.option) for each in chosen if each and each.by_person]


@pytest.mark.parametrize("game", GAMES)
def test_answers_in_any_order_give_the_fight_and_the_decisions_of_answers_in_turn(game):
    expected = in_turn(adventure(game), 1, 26)
    gm, used = in_any_order(adventure(game), 1, by_fighter(expected))
    assert story(gm) == story(expected)
    assert decisions(gm) == decisions(expected) != []
    assert used["line"]


@pytest.mark.parametrize("game", steps.GAMES)
def test_the_shortcuts_halve_the_answers_of_a_round(game):
    """`counted` fails unless the round is the very same both ways."""
    example = f"{game}-{'duel' if game == 'dinky-dragons' else 'skirmish'}"
    ours, theirs = steps.counted(Library(), example, 0)
    assert 0 < ours <= theirs / 2


def test_they_halve_them_too_for_players_who_meet_every_attack_and_give_no_orders():
    ours, theirs = steps.counted(Library(), "storyteller-duel", 0, wary=True)
    assert 0 < ours <= theirs / 2
