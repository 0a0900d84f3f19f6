"""A typed line as an action."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, get_args

import msgspec

from bladework import encounter
from bladework.encounter.documents import toml
from bladework.encounter.house_rules import layered
from bladework.encounter.overrides import override
from bladework.encounter.reading import nested
from bladework.engine import IDLE, Asks, BadInput, find, slug
from bladework.journal.actions import Action, gathered
from bladework.journal.records import Manner
from bladework.journal.validation import plainly
from bladework.journal.views import ChoiceView, GMView

HELP = {
    "Enter": "take the default, have the program roll, or play on",
    "2, or disarm": "choose by number or name",
    "38, or 4 6 1": "the faces of your dice",
    "38 7, or 38 / 7": "a hit and its damage",
    "tam 7; pell 4": "several fighters' rolls, such as initiative, in any order",
    "marda disarm orc 2 38 73": "a whole turn, even before it comes; `marda cancel` takes it back",
    "repeat [SIDE or NAME]": "choose as last round",
    "marda always parry 3": "a standing order; also `marda never bind` and `marda lift bind`",
    "total 11": "a roll's total in place of its faces",
    "mod +10 high ground": "add a named modifier to the waiting roll",
    "auto": "leave this roll or choice to the program",
    "else NOTE": "spend the turn on something else; the players do not see the note",
    "openly NOTE": "the same, with a note that they see",
    "undo, redo": "take back an answer or an edit, or put it back",
    "odds [FOE], advice, forecast": "what each option does; which wins most; who is winning",
    "status, log, rule TOPIC": "the fighters; the whole log; a rule",
    "health NAME 12, +3 or -2d6": "set or change health",
    "harm NAME, NAME 4d6 [TYPE]": "one roll for several fighters or a side; `4d6 = 14` is your own total",
    "heal NAME, NAME 2d4+2": "the same, to heal",
    "edit NAME name=Grub side=party": "change a fighter: name, side, full_health or any key of its sheet",
    "set NAME WHAT [ROUNDS]": "set a condition or a circumstance",
    "set NAME WHAT with harm=2": "make up a condition: text, changes, harm, heal, loses_turn, lasting, new",
    "clear NAME WHAT": "clear one",
    "move NAME FEET": "put a fighter at a position",
    "map; C4": "draw the map; move to a square, when a maneuver or a square is asked",
    "disarm on NAME": "choose a maneuver and its target at once",
    "move NAME C4 [FACING]": "put a fighter on a square of the map",
    "face NAME north": "turn a fighter",
    "mark C4 D4:D9 wall": "change squares: floor, wall, rough, obstacle, high, drop or darkness",
    "copy NAME, remove NAME": "add a fresh copy of a fighter; take one out",
    'add name="Orc", side="blue"': "add a fighter, with the keys of an encounter file",
    "hide NAME, reveal NAME": "keep a fighter from the players' view",
    "decides NAME person|program": "who chooses for a fighter or a side",
    "rolls NAME person|program": "who rolls for it",
    "plays SIDE ruthlessly": "how the program plays a side: plainly, sensibly or ruthlessly",
    "party SIDE": "name the players' side",
    "note TEXT, announce TEXT": "write in the log: for yourself; for the players too",
    "export FILE": "write the fight to a new .md or .json file",
    "quit": "leave; the fight is already saved",
}

Fields = dict[str, Any]

_SQUARE = re.compile("[A-Za-z]{1,3}[0-9]{1,4}")
_AMOUNT = (
    r"(?i)(?<= )[+-]?((?:[0-9]*d[0-9%]+|[0-9]+)(?: ?[+-] ?[0-9d%]+)*)(?: ([^\W\d][^=,0-9]*?))?(?: ?= ?(.+))?$"
)
"""What ends `harm Orc 2 4d6 fire = 14`."""


def is_option(line: str, view: GMView) -> bool:
    """An option goes before a command that is spelled the same."""
    options = view.question.options if isinstance(view.question, ChoiceView) else ()
    return any(slug(line) == slug(option.key) for option in options)


def action(line: str, view: GMView, modifiers: Mapping[str, int]) -> Action:
    word, _, rest = line.partition(" ")
    command = None if is_option(line, view) else _command(word.lower(), rest.strip(), view)
    fields = command or _answer(line, view)
    if fields["type"] == "roll":
        fields["modifiers"] = modifiers
    elif modifiers and fields["type"] == "line":
        raise BadInput("a modifier is waiting for this roll, so type only its faces.")
    try:
        return msgspec.convert(gathered(fields), Action)  # type: ignore[no-any-return]
    except msgspec.ValidationError as error:
        raise BadInput(f"{plainly(error)} Type `help` to see how commands are written.") from None


def modifier(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"([+-]?[0-9]{1,3})(?: (.+))?", text)
    if not match or abs(int(match[1])) > 100:
        raise BadInput("write a modifier from -100 to +100 and its name, as in `mod +10 high ground`.")
    return (match[2] or "GM's modifier")[:100], int(match[1])


def _answer(line: str, view: GMView) -> Fields:
    question = view.question
    if question is None:
        if " " in line or line.lower() == "repeat":
            return {"type": "line", "text": line}
        if line:
            raise BadInput(f"{line[:40]!r} is not a command. Type `help` to see them.")
        return {"type": "proceed"}
    if not isinstance(question, ChoiceView):
        named = ";" in line or line[:1].isalpha()
        return {"type": "line", "text": line} if named else {"type": "roll", "faces": line or None}
    if pointed := None if is_option(line, view) else _pointing(line, view, question):
        return pointed
    labels = {slug(option.label): option.key for option in question.options}
    typed = line if is_option(line, view) else question.numbered().get(line) or labels.get(slug(line), line)
    if line and not is_option(typed, view) and not (line.isdecimal() or slug(line) == IDLE):
        first, on, target = line.partition(" on ")
        return {"type": "line", "text": question.numbered().get(first, first) + on + target}
    return {"type": "choose", "option": typed or question.default}


def _pointing(line: str, view: GMView, question: ChoiceView) -> Fields | None:
    """A square of the map or, where a fighter is asked for, its token."""
    token = next((each for each in view.map.tokens if each.token == line), None) if view.map else None
    if token and any(each.fighter is not None for each in question.options):
        return {"type": "choose", "target": token.fighter}
    if not (view.map and _SQUARE.fullmatch(line)):
        return None
    if token and question.asks is Asks.ACTION:
        name = view.fighters[token.fighter].name
        raise BadInput(
            f"{line} is {name} on the map. Type {line.upper()} for the square, or `MANEUVER on {name}`."
        )
    return {"type": "choose", "square": line}


def _command(word: str, rest: str, view: GMView) -> Fields | None:
    match word:
        case "undo" | "redo" if not rest:
            return {"type": word}
        case "auto":
            return {"type": "choose" if isinstance(view.question, ChoiceView) else "roll"}
        case "else" | "openly":
            return {"type": "choose", "option": IDLE, "note": rest, "public": word == "openly"}
        case "total":
            return {"type": "roll", "total": _number(rest)}
        case "health":
            name, _, figure = rest.rpartition(" ")
            key = "change" if figure.startswith(("+", "-")) else "to"
            return {
                "type": "health",
                "fighter": name,
                key: figure if key == "change" and "d" in figure.lower() else _number(figure),
            }
        case "harm" | "heal" if not is_option(word, view) or re.search(_AMOUNT, rest):
            return _harming(word, rest, view)
        case "edit":
            return _editing(rest)
        case "move" if view.map:
            return _placing(rest)
        case "face" if view.map:
            name, _, facing = rest.rpartition(" ")
            return {"type": "move", "fighter": name, "facing": facing}
        case "mark" if view.map:
            return _marking(rest)
        case "move":
            name, _, feet = rest.rpartition(" ")
            return {"type": "move", "fighter": name, "position": _number(feet)}
        case "set" | "clear":
            return _flag(rest, word == "set", view)
        case "copy":
            return {"type": "add", "copy": rest}
        case "add":
            return {"type": "add", "fighter": _keys(rest, 'add name="Orc", side="blue"')}
        case "remove":
            return {"type": "remove", "fighter": rest}
        case "hide" | "reveal":
            return {"type": "hide", "fighter": rest, "hidden": word == "hide"}
        case "decides" | "rolls":
            name, _, hand = rest.rpartition(" ")
            side = [card.id for card in view.fighters if slug(card.side) == slug(name) and not card.removed]
            hand = find(hand, ("person", "program"), "hand")
            return {"type": "control", "fighters": side or [name], word: hand}
        case "plays":
            name, _, manner = rest.rpartition(" ")
            return {"type": "tactics", "side": name, "plays": find(manner, get_args(Manner), "manner")}
        case "party":
            return {"type": "party", "side": rest}
        case "note" | "announce":
            return {"type": "note", "text": rest, "public": word == "announce"}
    return None


def _harming(word: str, text: str, view: GMView) -> Fields:
    found = re.search(_AMOUNT, text[-500:])
    # `harm Orc 2` has no amount.
    if not found or slug(text.rpartition(",")[2]) in (slug(card.name) for card in view.fighters):
        raise BadInput(f"write the fighters and then a figure or dice, as in `{word} Orc 1, Orc 2 2d6`.")
    names = [name for each in text.removesuffix(found[0]).split(",") if (name := each.strip())]
    fields = {"type": "health", "fighters": names, "change": f"{'-' if word == 'harm' else '+'}{found[1]}"}
    fields |= {"harm_type": found[2]} if found[2] else {}
    if own := found[3]:
        return fields | ({"total": _number(own)} if own.isdecimal() else {"faces": own})
    return fields


def _editing(text: str) -> Fields:
    """`Orc 2 name=Old Grub weapons.1.rank=3`: each value runs to the next key, as `--set` reads it."""
    # A key inside quotes or brackets is part of a value.
    masked = re.sub(
        r'(?<==) ?("[^"]*"|\[.*?\](?=,? +[\w.-]+ ?=|$)|\{.*?\}(?=,? +[\w.-]+ ?=|$))',
        lambda found: "?" * len(found[0]),
        text,
    )
    starts = [each.start() for each in re.finditer(r"(?<= )[\w.-]+ ?=", masked)]
    if not starts:
        raise BadInput("write the fighter and then its changes, as in `edit Orc 2 name=Grub side=party`.")
    changes: Fields = {}
    for start, end in pairwise([*starts, len(text)]):
        given = override(f"fighter.{text[start:end].rstrip(', ')}")
        changes = layered(changes, nested(given.path[1:], None if given.value == "" else given.value))
    return {"type": "edit", "fighter": text[: starts[0]].strip(), "changes": changes}


def _placing(text: str) -> Fields:
    """With no name, it is the turn's own move."""
    found = re.fullmatch(rf"(?:(.+?) )??(?:to )?({_SQUARE.pattern})(?: (?:facing )?([A-Za-z -]+))?", text)
    if not found or (found[3] and not found[1]):
        raise BadInput("on a map, write the fighter and its square, as in `move Hild C4`.")
    if not found[1]:
        return {"type": "choose", "square": found[2]}
    return {"type": "move", "fighter": found[1], "square": found[2], "facing": found[3]}


def _marking(text: str) -> Fields:
    words = text.split()
    squares = [word.rstrip(",") for word in words if _SQUARE.match(word)]
    if not squares or not (mark := " ".join(word for word in words if not _SQUARE.match(word))):
        raise BadInput("write the squares and what they become, as in `mark C4 D4:D9 wall`.")
    return {"type": "terrain", "squares": squares, "mark": mark}


def _number(text: str) -> int:
    if not re.fullmatch("[+-]?[0-9]{1,9}", text):
        raise BadInput(f"expected a whole number at the end, not {text[:40]!r}.")
    return int(text)


def _keys(text: str, example: str) -> Any:
    try:
        return toml(f"fighter = {{{text}}}")["fighter"]
    except (ValueError, RecursionError):
        raise BadInput(f"write the keys as in a file, on one line: {example}.") from None


def _flag(text: str, on: bool, view: GMView) -> Fields:
    """`Orc 1 stunned 2`: the longest run of words that names a fighter, a flag, and perhaps its rounds.
    A condition that is made up may end `with` its keys."""
    text, *given = re.split(r" with (?=[\w.-]+ ?=)", text, maxsplit=1)
    keys = _keys(given[0], "set Orc cursed with changes={attack=-2}, harm=1") if given else {}
    words, names = text.split(), {slug(card.name) for card in view.fighters}
    cut = next((cut for cut in range(len(words) - 1, 0, -1) if slug(" ".join(words[:cut])) in names), 1)
    fighter, flag = " ".join(words[:cut]), words[cut:]
    rounds = _number(flag.pop()) if flag[1:] and flag[-1].isdecimal() else None
    name = _circumstance(" ".join(flag), view)
    if keys or name is None:
        keys |= {"harm_type": keys.pop("type")} if "type" in keys else {}
        return {
            "rounds": rounds,
            **keys,
            "type": "condition",
            "fighter": fighter,
            "name": " ".join(flag),
            "on": on,
        }
    if rounds is not None:
        raise BadInput(f"{name} is a circumstance, which lasts until it is cleared.")
    return {"type": "circumstance", "fighter": fighter, "name": name, "on": on}


def _circumstance(name: str, view: GMView) -> str | None:
    system = encounter.game(view.system)
    with suppress(BadInput):
        return find(
            name, [each.name for each in system.circumstances if each.name not in system.conditions], ""
        )
    return None
