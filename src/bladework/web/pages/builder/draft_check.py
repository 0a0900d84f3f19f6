"""What is wrong with a draft, all at once, each mistake at its own field and in the form's words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.building import (
    KEYS,
    check_side,
    entrants_of,
    party_of,
    sides_meant,
    title_of,
    with_names_spelled,
)
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.maps import MAP_KEYS
from bladework.encounter.mistakes import Mistake, sift
from bladework.encounter.sides import doubt, slips
from bladework.encounter.written import Written
from bladework.engine import BadInput, listed, slug, spoken
from bladework.engine.errors import Path
from bladework.engine.fight import Entrant
from bladework.engine.played import PlayedTable
from bladework.journal.editing.map_edits import newcomers_placed
from bladework.journal.kept_images import KeptImages
from bladework.journal.runner import Runner
from bladework.web.pages.builder import drafts, forms
from bladework.web.pages.builder.controls import Control, Offer, inputs, key_of, walk
from bladework.web.pages.builder.map_forms import has_map, misplaced, sound_map
from bladework.web.pages.builder.rule_forms import rules_form
from bladework.web.pages.rendering import titled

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


class Checked(Struct, frozen=True):
    remarks: list[Remark]
    figures: dict[int, Figures] = {}
    """What each sound fighter comes to."""
    live: list[Control] = []
    """The parts of the form that follow what is typed elsewhere in it."""

    @property
    def inherited(self) -> list[Control]:
        """The fields whose grey figures are those of a base or a creature."""
        return list(inputs(self.live))


def in_form_words(problem: str) -> str:
    """A message that was written for a file, without the file's notation. What it quotes is left alone."""
    problem = problem.replace("under [rules]", "under House rules").replace("[[fighters]]", "fighters")
    problem = re.sub(r"\bset (\w+) = \"(\w+)\"", r"set \1 to \2", problem)
    return re.sub(r"\B'[^']*'\B|\w+_\w+|`", lambda found: _spoken(found[0]), problem)


def _spoken(part: str) -> str:
    return part if part.startswith("'") else spoken(part.strip("`"))


def check_draft(written: Written, images: KeptImages | None = None, one_side: bool = False) -> Checked:
    """With `one_side` it is a kept party or monster, which has no foes yet."""
    draft, rules = drafts.tidy(written)
    mapped = has_map(draft)
    house = rules_form(draft.get("rules", {}), rules, mapped)
    remarks = [*_of_heading(draft), *_of_map(draft, rules, images)]
    sound: dict[int, list[Entrant]] = {}
    live = house.changes
    for at, fighter in enumerate(draft["fighters"]):
        sheet = forms.sheet(fighter, ("fighters", at), rules, mapped)
        found, entrants = _of_fighter(fighter, sheet, rules)
        live += _live(sheet)
        remarks += [*found, *_of_ground(fighter, sheet.path, mapped)]
        sound |= {} if found else {at: entrants}
    remarks += [*_of_names(draft["fighters"], rules), *(() if one_side else _of_sides(draft))]
    for mistake in _first_faults(drafts.sifted_rules(house.rules, rules.system).mistakes):
        remarks.append(
            _placed(
                mistake, ("rules",), "House rules", [*house.switches, *house.rare_switches, *house.changes]
            )
        )
    if one_side:
        return Checked(remarks, _figures(sound, rules), live)
    everyone = [each for copies in sound.values() for each in copies]
    everyone += [
        Entrant(drafts.name_of(each, rules), _given(each, "side"), None) for each in draft["fighters"]
    ]
    astray = [each for at in sound for each in _of_others(sound[at][0], everyone, ("fighters", at))]
    if any(each.blocks for each in remarks):
        remarks += astray
    else:
        # Some limits are on the whole encounter, and only there do namesakes get their numbers.
        try:
            encounter.build(draft)
        except BadInput as error:
            remarks += astray or [Remark(("fighters",), "", "", in_form_words(str(error)))]
    return Checked(remarks, _figures(sound, rules), live)


def _of_map(draft: Written, rules: HouseRules, images: KeptImages | None) -> Iterator[Remark]:
    if draft.get("map") is None:
        return
    found = sound_map(draft, rules)
    if isinstance(found, BadInput):
        path = ("map", *found.path[:1]) if has_map(draft) else ("map",)
        problem = found.problem if "triple quotes" not in found.problem else "write the rows, one to a line."
        yield Remark(path, "", "Map", re.sub("`(.)`", r"“\1”", problem))
        return
    for key in draft["map"].keys() - MAP_KEYS:
        yield Remark(("map", key), "", "Map", f"{key[:60]!r} means nothing in a map. Remove it.")
    if images and (image := draft["map"].get("image")) and not images.path(str(image)):
        problem = (
            f"{str(image)[:100]} cannot be opened from here. Pick it with “Another image”, or remove it."
        )
        yield Remark(("map", "image"), "", "Image", problem)
    for each in misplaced(draft, found, rules):
        fighter, path = draft["fighters"][each.copy.owner], ("fighters", each.copy.owner, "at")
        problem = in_form_words(each.problem)
        if not any(_given(one, "at") for one in draft["fighters"] if one.get("side") == fighter.get("side")):
            problem = "nobody on this side has a square yet. Give one, and the rest will gather round."
        fixes = (Offer(f"Place at {each.instead}", path, each.instead),) if each.instead else ()
        yield Remark(
            path, _called(fighter, path[:2]), "Square", problem, () if "no room" in problem else fixes
        )


def _of_ground(fighter: Written, path: Path, mapped: bool) -> Iterator[Remark]:
    """A position is for the line, and a square and a facing are for a map."""
    for key in ("position",) if mapped else ("at", "facing"):
        if key in fighter and (mapped or fighter[key]):
            problem = f"this is for play {'without' if mapped else 'on'} a map. Empty it."
            yield Remark(
                (*path, key), _called(fighter, path), "Square" if key == "at" else key.title(), problem
            )


def _live(sheet: forms.Sheet) -> list[Control]:
    if sheet.creature:
        return sheet.controls
    return [each for each in walk(sheet.controls) if each.says is not None or key_of(each) == "routine"]


def _of_others(fighter: Entrant, everyone: Sequence[Entrant], path: Path) -> Iterator[Remark]:
    """Its leader and the foe that it prefers must be in the fight."""
    if not (fighter.prefers or (fighter.morale and fighter.morale.leader)):
        return
    sides = {slug(each.side): each.side for each in (*everyone, fighter)}
    everyone = [structs.replace(each, side=sides[slug(each.side)]) for each in everyone]
    for alone in (structs.replace(fighter, morale=None), structs.replace(fighter, prefers="")):
        try:
            with_names_spelled(alone, everyone)
        except BadInput as error:
            label = ", ".join(str(key).title() for key in error.path)
            yield Remark((*path, *error.path), fighter.group or fighter.name, label, error.problem)


def _first_faults(mistakes: Sequence[Mistake]) -> Iterator[Mistake]:
    """A power that is left out as wrong is not also unknown, nor is its misspelt save also missing."""
    for at, mistake in enumerate(mistakes):
        lacking = re.match(r"unknown (?:power|condition) '(.+?)'\.|.*has no `(\w+)`", mistake.problem)
        wanted = [(*mistake.path[:2], lacking[2])] if lacking and lacking[2] else []
        wanted += [(key, lacking[1]) for key in ("powers", "conditions")] if lacking and lacking[1] else []
        earlier = [_slugs(each.path) for each in mistakes[:at]]
        if not any(path[: len(each)] == _slugs(each) for each in wanted for path in earlier):
            yield mistake


def _slugs(path: Path) -> list[str]:
    return [slug(str(key)) for key in path]


def check_newcomer(fighter: Written, rules: HouseRules, runner: Runner, written: Written) -> Checked:
    fight = runner.fight
    fighter = drafts.tidy_fighter(fighter, rules)
    sheet = forms.sheet(fighter, ("fighter",), rules, bool(fight.map))
    remarks, entrants = _of_fighter(fighter, sheet, rules)
    figures = {} if remarks else _figures({0: entrants}, rules)
    remarks += _of_ground(fighter, sheet.path, bool(fight.map))
    if fight.map and entrants:
        side = drafts.known(entrants[0].side, fight.sides) or entrants[0].side
        try:
            newcomers_placed(
                runner, [structs.replace(e, side=side) for e in entrants], fighter.get("at"), None
            )
        except BadInput as error:
            remarks.append(Remark(("fighter", "at"), "", "Square", error.problem))
    for newcomer in entrants[:1]:
        remarks += _of_others(newcomer, [*fight.entrants, *entrants], sheet.path)
    taken = {slug(name) for each in fight.entrants for name in (each.name, each.group) if name}
    if slug(drafts.name_of(fighter, rules)) in taken:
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
    return Checked(remarks, figures, _live(sheet))


def check_edited(
    fighter: Written, sheet: forms.Sheet, rules: HouseRules, sides: Sequence[str], refusal: BadInput | None
) -> Checked:
    """For one who is in a fight already. `refusal` is what that fight says to the edit."""
    remarks, entrants = _of_fighter(fighter, sheet, rules)
    figures = {} if remarks else _figures({0: entrants}, rules)
    if refusal and not remarks:
        remarks.append(_placed(Mistake(refusal.path, refusal.problem), sheet.path, "", sheet.controls))
    elif (side := _given(fighter, "side")) and slug(side) not in map(slug, sides):
        problem = f"{side!r} is a new side, at war with {listed(sides)}."
        remarks.append(Remark(("fighter", "side"), "", "Side", problem, blocks=False))
    return Checked(remarks, figures, _live(sheet))


def _given(fighter: Written, key: str) -> str:
    value = fighter.get(key)
    return value.strip() if isinstance(value, str) else ""


def _called(fighter: Written, path: Path) -> str:
    name = _given(fighter, "name") or titled(_given(fighter, "creature"))
    return name[:60] or (f"Fighter {path[-1] + 1}" if isinstance(path[-1], int) else "")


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


def _of_fighter(
    fighter: Written, sheet: forms.Sheet, rules: HouseRules
) -> tuple[list[Remark], list[Entrant]]:
    lent = {"name": titled(_given(fighter, "creature"))}
    blank = [key for key in _NEEDED if not str(fighter.get(key, lent.get(key, ""))).strip()]
    given = {key: value for key, value in fighter.items() if key not in blank}
    sifted = sift(given, lambda rest: entrants_of({"name": lent["name"] or "?", "side": "?"} | rest, rules))
    mistakes = [*(Mistake((key,), _NEEDED[key]) for key in blank), *_own_faults(sifted.mistakes)]
    if not mistakes:
        return [], sifted.rest or []
    return [_placed(each, sheet.path, _called(fighter, sheet.path), sheet.controls) for each in mistakes], []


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
        if control.kind == "fold":
            controls = control.parts
            continue
        if holder is None or control.label != holder.label:
            labels.append(control.label)
        elif holder.kind == "rows" and len(holder.parts) > 1:
            labels[-1] += f" {holder.parts.index(control) + 1}"
        path, controls, holder = control.path, control.parts, control
    return Remark(path, owner, ", ".join(labels), in_form_words(mistake.problem))


def _of_names(fighters: Sequence[Written], rules: HouseRules) -> Iterator[Remark]:
    seen: Counter[str] = Counter()
    for at, fighter in enumerate(fighters):
        name = drafts.name_of(fighter, rules)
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
    table = PlayedTable(rules.fight(entrants))
    return {
        at: (("Health", _health(entrant, fighter.full_health)), *system.view(table, fighter).figures)
        for at, entrant, fighter in zip(sound, entrants, table.fighters, strict=True)
    }


def _health(entrant: Entrant, mean: int) -> str:
    return f"{entrant.health_dice}, about {mean}" if entrant.health_dice else str(mean)
