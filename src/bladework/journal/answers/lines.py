"""A typed line: a whole turn such as `marda disarm orc 2 38 73`, a roll, an order, or `repeat`."""

import re
from collections.abc import Sequence

from bladework.engine import BadInput, find, listed, slug
from bladework.engine.names import printable
from bladework.engine.notation import plain
from bladework.engine.questions import ChoiceQuestion, RollQuestion
from bladework.journal import actions
from bladework.journal.answers import choosing, repeating, rolling, standing_orders
from bladework.journal.early import choices, faces, foresight, phrases, rolls, turns
from bladework.journal.early.rehearsal import Rehearsal
from bladework.journal.runner import Runner

MOST_WORDS = 120
KEYWORDS = ("always", "never", "lift", "repeat", "cancel", "auto", "total")


def obey(runner: Runner, text: str) -> str:
    """Carry out each part of the line, and say what was done. Semicolons part one fighter from the next."""
    parts = [words for part in re.split("[;\n]", text) if (words := _words(part))]
    if not parts:
        raise BadInput(
            "the line is empty. Type a turn, such as a fighter, its maneuver, its foe and its dice."
        )
    if sum(map(len, parts)) > MOST_WORDS:
        raise BadInput(f"a line may have {MOST_WORDS} words.")
    return " ".join([_obey(runner, words) for words in parts])


def _words(text: str) -> list[str]:
    spaced = re.sub(r"[,:]|(?<=\d)\+", " ", re.sub(r"(?i)[/|]|\bthen(?= \d)", f" {faces.BREAK} ", text))
    return [plain(word) if word.isdecimal() else word for word in printable(" ".join(spaced.split())).split()]


def _obey(runner: Runner, words: list[str]) -> str:
    if words[0].lower() == "repeat":
        return repeating.repeat(runner, _repeat(runner, words[1:]))
    who, words = _subject(runner, words)
    name = runner.fight.entrants[who].name
    match [word.lower() for word in words]:
        case []:
            raise BadInput(f"say what {name} does, or type the dice.")
        case ["repeat"]:
            return repeating.repeat(runner, actions.Repeat(fighter=who))
        case ["cancel"]:
            return _cancel(runner, who)
        case ["always" | "never" | "lift" as kind, *_]:
            return standing_orders.in_words(runner, who, kind, words[1:])
        case ["auto"] if isinstance(asked := runner.question, ChoiceQuestion) and asked.who == who:
            return choosing.choose(runner, asked, actions.Choose())
        case ["auto"]:
            return rolling.roll(runner, who, actions.Roll())
        case ["total", total] if re.fullmatch("-?[0-9]{1,4}", total):
            return rolling.roll(runner, who, actions.Roll(total=int(total)))
    if all(faces.is_face(word) or word == faces.BREAK for word in words) and _has_open_roll(runner, who):
        return rolling.roll(runner, who, actions.Roll(" ".join(words)))
    return _turn(runner, who, words)


def _has_open_roll(runner: Runner, who: int) -> bool:
    if not isinstance(runner.question, RollQuestion):
        return False
    return any(each.question.who == who for each in foresight.open_rolls(runner, Rehearsal(runner)))


def _present(runner: Runner) -> dict[str, int]:
    return {each.name: at for at, each in enumerate(runner.fight.entrants) if not runner.seats[at].removed}


def _subject(runner: Runner, words: list[str]) -> tuple[int, list[str]]:
    """Whom the line is for, and the rest of it. Unless it says, that is whoever is being asked."""
    present, asked = _present(runner), runner.question
    choice = asked if isinstance(asked, ChoiceQuestion) else None
    options = [each.key for each in choice.options] if choice else []
    found = None if words[0].lower() in KEYWORDS else phrases.match(words, present)
    option = phrases.match(words, [key for key in options if key not in present])
    if found and option and (option.length, option.exact) > (found.length, found.exact):
        found = None
    if found:
        rest = words[found.length :]
        people = [name for name in found.names if _is_played(runner, present[name])]
        only_dice = all(faces.is_face(word) or word == faces.BREAK for word in rest)
        if not (only_dice and options and (not people or set(found.names) & set(options))):
            if len(people) > 1:
                raise BadInput(f"{words[0]!r} could be {listed(people, 'or')}.")
            if not people:
                raise BadInput(f"the program runs {listed(found.names)}. Hand that to a person first.")
            phrases.check_number(words, found)
            return present[people[0]], rest
    if not asked:
        raise BadInput(f"{words[0][:40]!r} is no fighter's name, and nobody is being asked anything.")
    if not (found or option or faces.is_face(words[0]) or words[0].lower() in KEYWORDS):
        _refuse_slip(runner, words)
    if choice and faces.is_face(words[0]) and not any(map(faces.is_face, options)):
        raise BadInput(f"no roll is needed now: {choice.prompt}")
    return asked.who, words


def _refuse_slip(runner: Runner, words: Sequence[str]) -> None:
    """A first word that is followed by a maneuver was meant for a name."""
    known = [*runner.fight.maneuvers, *KEYWORDS]
    if words[1:] and not phrases.match(words, known) and phrases.match(words[1:], known):
        find(words[0], _present(runner), "fighter")


def _is_played(runner: Runner, who: int) -> bool:
    return "person" in (runner.seats[who].decides, runner.seats[who].rolls)


def _repeat(runner: Runner, words: Sequence[str]) -> actions.Repeat:
    name = " ".join(words)
    if not name or slug(name) in map(slug, runner.fight.sides):
        return actions.Repeat(side=name or None)
    found = phrases.match(words, _present(runner))
    if found and found.length == len(words) and len(found.names) == 1:
        return actions.Repeat(fighter=found.names[0])
    name = find(name, [*runner.fight.sides, *_present(runner)], "side or fighter")
    return actions.Repeat(side=name) if name in runner.fight.sides else actions.Repeat(fighter=name)


def _cancel(runner: Runner, who: int) -> str:
    name, kept = runner.fight.entrants[who].name, runner.kept
    if not (given := kept.of(who)):
        raise BadInput(f"{name} has given no answer early.")
    kept.forget_turn(who)
    kept.rolls.drop(lambda roll: roll.who == who)
    kept.rolls.spare.pop(who, None)
    return f"{name} takes back: {', '.join(given)}."


def _turn(runner: Runner, who: int, words: Sequence[str]) -> str:
    name, kept = runner.fight.entrants[who].name, runner.kept
    if runner.state.result:
        raise BadInput("the fight is over.")
    if not runner.fighting(who):
        raise BadInput(f"{name} is not in the fight now.")
    aims, roll = turns.read(runner, who, words)
    if aims and runner.seats[who].decides == "program":
        raise BadInput(f"the program decides for {name}, so type only the dice.")
    if not (aims or roll):
        raise BadInput(f"{' '.join(words)[:40]!r} settles nothing for {name}. Say which.")
    kept.add_turn(who, aims, roll)
    runner.carry_on()
    return f"{name}: {', '.join([*map(choices.words, aims), *([rolls.words(roll)] if roll else [])])}."
