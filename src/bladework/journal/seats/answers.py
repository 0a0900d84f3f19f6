"""A player's answer. It is checked against the question as the player sees it, so that a refusal depends on
nothing secret, and only then put into the GM's words."""

from collections.abc import Container
from functools import partial

from bladework.engine import IDLE, Asks, BadInput, Dice, find, slug
from bladework.engine.dice import typed_faces
from bladework.engine.questions import ChoiceQuestion
from bladework.journal import actions, views
from bladework.journal.answers import answering
from bladework.journal.early import faces
from bladework.journal.live import LiveFight, Standing
from bladework.journal.runner import Runner
from bladework.journal.seats import own_actions as own
from bladework.journal.seats.belief import believed
from bladework.journal.seats.questions import Asked, SeatChoice, SeatRoll
from bladework.journal.secrecy import Censor
from bladework.journal.views import StandingOrder

ASK_THE_GM = "that cannot be done just now. Choose something else, or ask the GM."


class _Refused(Exception):
    """By the rules, in the GM's words."""


def answer(
    live: LiveFight, version: int, asked: Asked, action: own.OwnAction, seated: Container[int]
) -> None:
    """Answer the question that was open at this version. It is on disk before this returns."""
    standing = live.standing(version)
    ways = _in_the_gms_words(standing.runner, asked, action)
    # Whether the dice that follow a roll are wanted depends on the hit, which a refusal would tell for free.
    for way in ways:
        try:
            return live.answer(standing, partial(_given, action=way, seated=seated))
        except _Refused:
            standing = live.standing(version)
    raise BadInput(_why_not(standing, ways[-1]))


def _given(runner: Runner, action: actions.Answer, seated: Container[int]) -> str:
    try:
        what = answering.answer(runner, action)
        # Were this left to the GM, the wait would be a sign that someone is hidden.
        while option := _only_option_in_sight(runner, seated):
            answering.answer(runner, actions.Choose(option))
    except BadInput as error:
        raise _Refused from error
    return what


def _only_option_in_sight(runner: Runner, seated: Container[int]) -> str | None:
    """Of a question that is asked only because a hidden fighter is another option."""
    asked = runner.question
    if not (isinstance(asked, ChoiceQuestion) and asked.who in seated):
        return None
    legal, unseen = [each for each in asked.options if not each.reason], runner.unseen()
    seen = [each.key for each in legal if each.fighter not in unseen]
    return seen[0] if len(seen) == 1 < len(legal) else None


def _why_not(standing: Standing, action: actions.Answer) -> str:
    censor = Censor(standing.fight, standing.runner.in_sight())
    try:
        answering.answer(believed(standing).runner, action)
    except BadInput as error:
        return censor.words(str(error)) or ASK_THE_GM
    return ASK_THE_GM


def _in_the_gms_words(runner: Runner, asked: Asked, action: own.OwnAction) -> list[actions.Answer]:
    """The ways to give the answer, of which the first that the rules take stands."""
    shown = asked.shown
    if isinstance(shown, SeatRoll):
        if not isinstance(action, own.OwnRoll):
            raise BadInput(f"this takes a roll. {shown.prompt}")
        typed = [None] if action.faces is None else _faces(asked, shown, action.faces)
        return [actions.Roll(each, action.total, fighter=asked.who) for each in typed]
    match action:
        case own.OwnChoice():
            return [_choice(runner, asked, shown, action)]
        case own.OwnRepeat() if shown.repeats:
            return [actions.Repeat(fighter=asked.who)]
        case own.OwnRepeat():
            raise BadInput(f"{shown.fighter} cannot do as last round here. {shown.prompt}")
        case own.Never():
            option = _option(shown, action.option)
            others = [each for each in shown.options if not each.reason and each.key not in (option, IDLE)]
            if option == IDLE or not (others and shown.takes_orders):
                raise BadInput(f"{option!r} cannot be ruled out here.")
            return [actions.SetOrder(asked.who, asked.keys[option], shown.topic, never=True)]
    raise BadInput(f"this takes a choice, not dice. {shown.prompt}")


def _option(shown: SeatChoice, typed: str) -> str:
    options = {each.key: each for each in shown.options}
    option = options[find(typed, options, shown.topic)]
    if option.reason:
        raise BadInput(f"{option.label}: {option.reason}")
    return option.key


def _choice(runner: Runner, asked: Asked, shown: SeatChoice, action: own.OwnChoice) -> actions.Choose:
    option, target, square = action.option, action.target, action.square
    if option is None and target is not None and any(each.fighter is not None for each in shown.options):
        option, target = target, None
    squares = shown.reach.squares if shown.reach else {}
    if option and not square and shown.asks is Asks.DETAIL and slug(option) in map(slug, squares):
        option, square = None, option
    if option is None and target is None and square is None:
        raise BadInput("give an `option`, a `target` or a `square`.")
    if square is not None and (square := square.strip().upper()) not in squares:
        raise BadInput(f"{shown.fighter} cannot get to {square[:10]!r} now.")
    who = None
    if target is not None:
        seen = {alias: at for at, alias in runner.in_sight().items() if not runner.seats[at].removed}
        who = seen[find(target, seen, "fighter")]
        option = option or (shown.reach and shown.reach.maneuver) or runner.fight.system.basic_attack
    key = None if option is None else asked.keys[_option(shown, option)]
    return actions.Choose(key, action.note, action.public, who, square, asked.who, action.always)


def _faces(asked: Asked, shown: SeatRoll, typed: str | tuple[int, ...]) -> list[str | None]:
    """All that was typed, and then this roll's faces alone."""
    dice = Dice(shown.sides)
    if isinstance(typed, tuple):
        own_faces, more = typed[: len(dice.sides)], tuple(map(str, typed[len(dice.sides) :]))
        dice.check(own_faces)
        words = faces.words_of(" ".join(map(str, own_faces))) + ((faces.BREAK, *more) if more else ())
    else:
        words = faces.words_of(typed)
    if len(words) <= len(dice.sides) or (len(words) == 2 and faces.percentile_pair(words, dice)):
        return [" ".join(map(str, typed_faces(" ".join(words), dice)))]
    rolled, spare = faces.split(words, dice)
    alone = " ".join(map(str, rolled))
    if asked.roll and asked.roll.more(rolled):
        spare = spare[1:] if isinstance(typed, tuple) else spare
        return [" ".join((alone, *spare)), alone]
    if not shown.then:
        raise BadInput(f"{dice} shows {len(rolled)} face(s), and no roll is known to follow it.")
    faces.split(faces.next_roll(spare), Dice(shown.then[0].sides))
    return [" ".join(words), alone]


def lift(live: LiveFight, version: int, who: int, order: StandingOrder) -> None:
    """`order` is one that the player is shown."""
    standing = live.standing(version)
    words = Censor(standing.fight, standing.runner.in_sight()).words
    real = next(
        each for each in views.standing_orders(standing.runner, who) if words(each.text) == order.text
    )
    lifting = actions.SetOrder(who, real.option, real.topic, on=False)
    live.answer(standing, partial(answering.answer, action=lifting))
