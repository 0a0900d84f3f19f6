"""What is wrong with a draft, all at once, each mistake at its own field and in the form's words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.building import KEYS, check_side, entrants_of, party_of, sides_meant, title_of
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.mistakes import Mistake, sift
from bladework.encounter.sides import doubt, slips
from bladework.engine import BadInput, Fight, listed, slug, spoken
from bladework.engine.errors import Path
from bladework.engine.fight import Entrant
from bladework.engine.played import PlayedTable
from bladework.journal.setups import Written
from bladework.web.pages import drafts, forms
from bladework.web.pages.forms import Control, Offer
from bladework.web.pages.rule_forms import rules_form

Figures = tuple[tuple[str, str], ...]

_NEEDED = {"name": "give this fighter a name.", "side": "say which side this fighter is on."}
_NAMED_FILES = {
    "roster": ("Spreadsheet", "From a spreadsheet"),
    "house_rules": ("House rules", "Load house rules from a file"),
}


class Remark(Struct, frozen=True):
    path: Path
    """That of the control at which it stands."""
    owner: str
    label: str
    problem: str
    fixes: tuple[Offer, ...] = ()
    blocks: bool = True
    """Otherwise the fight can start as it is."""


class Review(Struct, frozen=True):
    remarks: list[Remark]
    figures: dict[int, Figures] = {}
    """What each sound fighter comes to."""
    inherited: list[Control] = []
    """The house rules' fields, whose grey figures follow what is typed for their bases."""


def in_form_words(problem: str) -> str:
    """A message that was written for a file, without the file's notation. What it quotes is left alone."""
    problem = problem.replace("under [rules]", "under House rules").replace("[[fighters]]", "fighters")
    problem = re.sub(r"\bset (\w+) = \"(\w+)\"", r"set \1 to \2", problem)
    return re.sub(r"\B'[^']*'\B|\w+_\w+|`", lambda found: _spoken(found[0]), problem)


def _spoken(part: str) -> str:
    return part if part.startswith("'") else spoken(part.strip("`"))


def review(written: Written) -> Review:
    draft, rules = drafts.tidy(written)
    house = rules_form(draft.get("rules", {}), rules)
    remarks = list(_of_heading(draft))
    sound: dict[int, list[Entrant]] = {}
    for at, fighter in enumerate(draft["fighters"]):
        found, entrants = _of_fighter(fighter, ("fighters", at), rules)
        remarks += found
        sound |= {} if found else {at: entrants}
    remarks += [*_of_names(draft["fighters"]), *_of_sides(draft)]
    changes = [each for category in house.categories for each in category.changed]
    for mistake in drafts.sifted_rules(house.rules, rules.system).mistakes:
        remarks.append(_placed(mistake, ("rules",), "House rules", [*house.switches, *changes]))
    if not any(each.blocks for each in remarks):
        # Some limits are on the whole encounter.
        try:
            encounter.build(draft)
        except BadInput as error:
            remarks.append(Remark(("fighters",), "", "", in_form_words(str(error))))
    return Review(remarks, _figures(sound, rules), list(forms.inputs(changes)))


def review_newcomer(fighter: Written, rules: HouseRules, fight: Fight, written: Written) -> Review:
    remarks, entrants = _of_fighter(drafts.tidy_fighter(fighter, rules), ("fighter",), rules)
    figures = {} if remarks else _figures({0: entrants}, rules)
    taken = {slug(name) for each in fight.entrants for name in (each.name, each.group) if name}
    if slug(_given(fighter, "name")) in taken:
        problem = "another fighter has this name, so this one will get a number after it."
        remarks.append(Remark(("fighter", "name"), "", "Name", problem, blocks=False))
    if (side := _given(fighter, "side")) and slug(side) not in map(slug, fight.sides):
        fixes = tuple(Offer(f"Join {each}", ("fighter", "side"), each) for each in fight.sides[:5])
        try:
            check_side(side, fight, written)
            problem, blocks = f"{side!r} is a new side, at war with {listed(fight.sides)}.", False
        except BadInput as error:
            problem, blocks = error.problem, True
        remarks.append(Remark(("fighter", "side"), "", "Side", problem, fixes, blocks))
    return Review(remarks, figures)


def _given(fighter: Written, key: str) -> str:
    value = fighter.get(key)
    return value.strip() if isinstance(value, str) else ""


def _called(fighter: Written, path: Path) -> str:
    return _given(fighter, "name")[:60] or (f"Fighter {path[-1] + 1}" if isinstance(path[-1], int) else "")


def _of_heading(draft: Written) -> Iterator[Remark]:
    for key, read in (("title", title_of), ("sides", sides_meant)):
        try:
            read({key: draft[key]} if key in draft else {})
        except BadInput as error:
            yield Remark((key,), "", key.title(), error.problem)
    for key, value in draft.items():
        if key in _NAMED_FILES:
            label, button = _NAMED_FILES[key]
            names = listed(value if isinstance(value, list) else [value])[:200]
            problem = f"{names} cannot be opened from here. Pick it with “{button}”, or remove this line."
            yield Remark((key,), "", label, problem)
        elif key not in KEYS:
            yield Remark((key,), "", "", f"{key[:60]!r} means nothing in an encounter. Remove it.")


def _of_fighter(fighter: Written, path: Path, rules: HouseRules) -> tuple[list[Remark], list[Entrant]]:
    blank = [key for key in _NEEDED if not str(fighter.get(key, "")).strip()]
    given = {key: value for key, value in fighter.items() if key not in blank}
    sifted = sift(given, lambda rest: entrants_of(dict.fromkeys(_NEEDED, "?") | rest, rules))
    mistakes = [*(Mistake((key,), _NEEDED[key]) for key in blank), *_own_faults(sifted.mistakes)]
    if not mistakes:
        return [], sifted.rest or []
    sheet = forms.sheet(fighter, path, rules)
    controls = [*sheet.head, *sheet.main, *sheet.rest]
    return [_placed(each, path, _called(fighter, path), controls) for each in mistakes], []


def _own_faults(mistakes: Sequence[Mistake]) -> Iterator[Mistake]:
    """A misread Strength gives way to the default, and a sword too heavy for that is no second mistake."""
    misread: set[str] = set()
    for mistake in mistakes:
        if not misread & set(re.findall(r"\w+", mistake.problem.lower())) or mistake.path[1:]:
            yield mistake
        misread.update(map(str, mistake.path[:1] if len(mistake.path) == 1 else ()))


def _placed(mistake: Mistake, above: Path, owner: str, controls: Iterable[Control]) -> Remark:
    """At the innermost control that holds the mistake."""
    path, labels = above, list[str]()
    wanted, holder = (*above, *mistake.path), None
    while control := next((each for each in controls if wanted[: len(each.path)] == each.path), None):
        if holder is None or control.label != holder.label:
            labels.append(control.label)
        elif holder.kind == "rows" and len(holder.parts) > 1:
            labels[-1] += f" {holder.parts.index(control) + 1}"
        path, controls, holder = control.path, control.parts, control
    return Remark(path, owner, ", ".join(labels), in_form_words(mistake.problem))


def _of_names(fighters: Sequence[Written]) -> Iterator[Remark]:
    seen: Counter[str] = Counter()
    for at, fighter in enumerate(fighters):
        name = _given(fighter, "name")
        if name and seen[slug(name)]:
            problem = f"another fighter has this name, so they will be {name} 1, {name} 2 and so on."
            yield Remark(("fighters", at, "name"), name, "Name", problem, blocks=False)
        seen[slug(name)] += 1


def _of_sides(draft: Written) -> Iterator[Remark]:
    fighters = draft["fighters"]
    sides = [_given(each, "side") for each in fighters]
    named = list(filter(None, sides))

    def at_side(at: int, problem: str, *fixes: Offer) -> Remark:
        return Remark(("fighters", at, "side"), _called(fighters[at], (at,)), "Side", problem, fixes)

    if len(fighters) < 2:
        yield Remark(("fighters",), "", "", "a fight needs fighters on two sides. Add one.")
    elif all(sides) and len(set(map(slug, sides))) == 1:
        yield at_side(len(sides) - 1, f"everyone is on {sides[0]!r}, and a fight needs two sides.")
    meant = sift(_only(draft, "sides", "party"), sides_meant).rest or ()
    mistyped = slips(named, meant)
    for at, side in enumerate(sides):
        if like := mistyped.get(slug(side)):
            both = list(dict.fromkeys([*filter(None, meant), like, side]))
            joining = Offer(f"Join {like}", ("fighters", at, "side"), like)
            yield at_side(at, doubt(side, like), joining, Offer("It is a side of its own", ("sides",), both))
    if named and sift(_only(draft, "party"), lambda rest: party_of(rest, named)).mistakes:
        problem = f"nobody is on {str(draft['party'])[:60]!r}. Add a fighter to it, or pick another side."
        yield Remark(("party",), "", "The party", problem)


def _only(draft: Written, *keys: str) -> dict[str, Any]:
    return {key: draft[key] for key in keys if key in draft}


def _figures(sound: dict[int, list[Entrant]], rules: HouseRules) -> dict[int, Figures]:
    entrants = [copies[0] for copies in sound.values()]
    if not entrants:
        return {}
    system, spelling = rules.system, dict[str, str]()
    entrants = [structs.replace(e, side=spelling.setdefault(slug(e.side), e.side)) for e in entrants]
    table = PlayedTable(Fight(system, tuple(entrants), rules.switches, rules.maneuvers))
    return {
        at: (("Health", str(fighter.full_health)), *system.view(table, fighter).figures)
        for at, fighter in zip(sound, table.fighters, strict=True)
    }
