"""A plan in sentences. Each says one rule just as it is played."""

import re
from collections import Counter
from collections.abc import Mapping

from bladework.analysis.plans.orders import Order, Orders, kinds
from bladework.analysis.tactics import Team
from bladework.engine.fight import Fight, Kind
from bladework.engine.grid.places import INTENTS
from bladework.engine.names import listed, spoken
from bladework.engine.plan_rules import HALF, LEAST, MOST, NEAREST, WEAKEST, PlanRule, When

OFTEN = 0.1
"""A habit is named if it makes up this share of a fighter's maneuvers."""
MOST_HABITS, MOST_GROUPS = 3, 4

_WHEN: dict[When, str] = {
    "always": "",
    "engaged": " when a foe is in reach",
    "clear": " while no foe is in reach",
    "hurt": " when badly hurt",
    "ally-hurt": " when anyone on the side is badly hurt",
    "outnumbered": " while the side is outnumbered",
    "not-outnumbered": " unless the side is outnumbered",
}
_AMOUNTS = {LEAST: "the lowest figure", HALF: "the middle figure", MOST: "the highest figure"}
_TARGETS = {NEAREST: "the nearest foe", WEAKEST: "the weakest foe"}


def sentences(fight: Fight, team: Team, orders: Orders, prompts: Mapping[str, str]) -> list[str]:
    """One for each rule, in the plan's order. `prompts` has the wording of each question."""
    said = []
    for order in orders:
        subject, several = _subject(fight, team, order.who)
        verb, rest = _deed(fight, order.rule, prompts).split(" ", 1)
        subject += " otherwise" if any(_is_exception(each, order) for each in orders) else ""
        said.append(f"{subject} {verb if several else _third_person(verb)} {rest}.")
    return said


def _is_exception(order: Order, ban: Order) -> bool:
    """Whether the one has someone use what the other does without."""
    uses = order.rule.does in ("use", "wield", "go") and ban.rule.what in order.rule.what.split("+")
    return uses and ban.rule.does == "avoid" and not set(order.who).isdisjoint(ban.who)


def habits(fight: Fight, team: Team, used: Mapping[int, Counter[str]]) -> list[str]:
    """What the fighters were mostly seen to use, with those who do alike together."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for who in kinds(fight, team).values():
        counts = sum((used[index] for index in who), Counter[str]())
        counts = Counter({name: n for name, n in counts.items() if fight.maneuvers[name].has_odds})
        often = [name for name, count in counts.most_common(MOST_HABITS) if count >= OFTEN * counts.total()]
        if often:
            alike.setdefault(tuple(sorted(often)), []).extend(who)
    said = []
    for names, group in list(alike.items())[:MOST_GROUPS]:
        subject, several = _subject(fight, team, tuple(group))
        said.append(f"{subject} mostly {'use' if several else 'uses'} {listed(map(spoken, names))}.")
    return said


def _subject(fight: Fight, team: Team, who: Team) -> tuple[str, bool]:
    """With whether it takes a plural verb."""
    groups = kinds(fight, who)
    if len(groups) > 1 and set(who) == set(team):
        return "Everyone", False
    singles = [fight.entrants[each[0]].name for each in groups.values() if len(each) == 1]
    text = listed([*singles, *(f"each {name}" for name, each in groups.items() if len(each) > 1)])
    return text if singles else f"E{text[1:]}", len(groups) > 1


def _third_person(verb: str) -> str:
    return f"{verb}es" if verb.endswith("o") else f"{verb}s"


def _deed(fight: Fight, rule: PlanRule, prompts: Mapping[str, str]) -> str:
    """It starts with its verb."""
    when = _WHEN[rule.when]
    if rule.does == "target":
        whom = _foe(fight, rule.what) if rule.what else _TARGETS[rule.detail]
        return f"go for {whom}{when}"
    if rule.does == "pick":
        answer = _AMOUNTS.get(rule.detail) or f'"{spoken(rule.detail)}"'
        return f"pick {answer} in choosing {_question(prompts[rule.what])}{',' if when else ''}{when}"
    if rule.does == "go":
        intent = INTENTS[rule.detail]
        return f"{intent[0].lower()}{intent[1:]}{when or ' whenever possible'}"
    if rule.does == "wield":
        return f"take up the {rule.detail}{when or ' at once'}"
    name, *extras = map(spoken, rule.what.split("+"))
    name += f" with {listed(extras)}" if extras else ""
    if rule.does == "avoid":
        return f"do without {name}{when}"
    kind = fight.maneuvers[rule.what.split("+")[0]].kind
    verb = {Kind.EXTRA: "add", Kind.ROUTINE: "choose to", Kind.DEFENSE: "defend with"}.get(kind, "use")
    return f"{verb} {name}{when or ' whenever possible'}"


def _foe(fight: Fight, name: str) -> str:
    several = sum(each.group == name for each in fight.entrants) > 1
    return f"each {name} first, one at a time" if several else f"{name} first"


def _question(prompt: str) -> str:
    """`Where does {who} aim?` becomes `where to aim`."""
    text = re.sub(r"^Does \{who\}", "whether to", prompt.rstrip("?")).replace("does {who}", "to")
    text = re.sub(r" this$", " an action", text.format(who="the fighter", against="the foe"))
    return text[0].lower() + text[1:]
