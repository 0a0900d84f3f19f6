"""Having a side, or one fighter, take its turn as it did in the last round."""

from bladework.engine import Asks, BadInput, find, listed
from bladework.engine.questions import Answer, ChoiceQuestion, Question, choice_key
from bladework.journal import actions
from bladework.journal.early.rehearsal import Enough, Rehearsal
from bladework.journal.editing.edits import index_of
from bladework.journal.records import Repeat
from bladework.journal.runner import Runner


def repeat(runner: Runner, action: actions.Repeat) -> str:
    """A side's fighters who have given their turn already keep it."""
    fight, kept = runner.fight, runner.kept
    if action.side is not None and action.fighter is not None:
        raise BadInput("give a `side` or a `fighter`, not both.")
    if action.fighter is not None:
        wanted = [index_of(fight, action.fighter)]
        named = fight.entrants[wanted[0]].name
    else:
        named = _side(runner, action.side)
        members = (at for at, each in enumerate(fight.entrants) if each.side == named)
        left_out = {index_of(fight, who) for who in action.leave_out}
        wanted = [who for who in members if kept.choices.turn_is_chosen(who) and who not in left_out]
    turns = _turns_to_come(runner, {who for who in wanted if runner.seats[who].decides == "person"})
    asked = runner.question
    midway = {asked.who} if isinstance(asked, ChoiceQuestion) and asked.asks is Asks.DETAIL else set()
    if midway := midway.intersection(wanted):
        # The side's next round is not meant, while one of it has yet to finish choosing in this.
        turns = {who: round for who, round in turns.items() if round == runner.table.round}
        turns |= dict.fromkeys(midway, runner.table.round)
    if not turns:
        raise BadInput(f"there is no turn left for a person to choose for {named}.")
    for who, round in turns.items():
        kept.choices.forget(who)
        kept.choices.repeats[who] = Repeat(who, round, begun=who in midway)
    runner.carry_on()
    asked = runner.question
    if isinstance(asked, ChoiceQuestion) and asked.asks is Asks.ACTION and asked.who in turns:
        repeated = kept.choices.repeats.get(asked.who)
        if repeated and not repeated.answered:
            kept.remarks.append(f"{fight.entrants[asked.who].name} cannot do as before, and so is asked.")
    return f"As last round: {listed(fight.entrants[who].name for who in turns)}."


def _side(runner: Runner, name: str | None) -> str:
    if name is None:
        return runner.fight.entrants[runner.question.who].side if runner.question else runner.party
    if name == "party" and name not in runner.fight.sides:
        return runner.party
    return find(name, runner.fight.sides, "side")


def _turns_to_come(runner: Runner, wanted: set[int]) -> dict[int, int]:
    """Which of these will still be asked for a maneuver, and in what round: this one, or the next if nobody
    has one left to choose in this."""
    table, turns = Rehearsal(runner), dict[int, int]()
    last = runner.table.round + 1

    def source(question: Question) -> Answer:
        if table.round > min(turns.values(), default=last) or wanted == turns.keys():
            raise Enough
        if isinstance(question, ChoiceQuestion) and question.asks is Asks.ACTION and question.who in wanted:
            turns[question.who] = table.round
        return table.quietly(question)

    if wanted and not runner.state.result:
        table.play_on(source, lambda: table.round <= last)
    if turns and table.guessed:
        # The made-up dice may have left a fighter no turn, as a poor initiative can.
        round, plans = min(turns.values()), runner.kept.choices.plans
        for who in filter(runner.fighting, sorted(wanted)):
            chosen = plans.get(choice_key(who, "maneuver"))
            if not (chosen and chosen.round == round):
                turns.setdefault(who, round)
    return turns
