"""What a save means, act by act, as data that can be kept beside it and compared with a later release's."""

import re
from collections.abc import Mapping
from enum import Enum

from msgspec import Struct, structs

from bladework.engine.played import PlayedTable
from bladework.engine.questions import RollQuestion
from bladework.journal import views
from bladework.journal.live import Standing

SCALARS = {bool, int, float, str, type(None)}


def in_full(value):
    """Written apart from the journal's own `plain`, which it checks."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [each if type(each) in SCALARS else in_full(each) for each in value]
    if isinstance(value, Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag else {}
        fields = structs.asdict(value).items()
        return tag | {name: each if type(each) in SCALARS else in_full(each) for name, each in fields}
    if isinstance(value, Enum):
        return str(value) if isinstance(value, str) else value.name.lower().replace("_", "-")
    if isinstance(value, Mapping):
        return {str(in_full(key)): in_full(each) for key, each in value.items()}
    return value


def _cards(runner):
    return [in_full(views.card(runner, fighter)) for fighter in runner.table.fighters]


def _question(asked):
    """Without its wording."""
    if asked is None:
        return None
    if isinstance(asked, RollQuestion):
        return {"key": asked.key, "against": asked.against, "sums": [each.total for each in asked.sums]}
    legal = sorted(each.key for each in asked.options if not each.reason)
    return {"key": asked.key, "against": asked.against, "legal": legal}


def meaning(live):
    """`setups`, `records` and `situations` are every value in it. `cards` are as each unfinished step began,
    so that no rule has run; `waiting` is what the GM sees once that step has run up to its question."""
    archive = live.archive()
    found = {"setups": {}, "records": [], "situations": [], "cards": [], "waiting": []}
    for act in archive.acts:
        setup = archive.setups[act.position.setup]
        standing = Standing(archive.head, act, setup)
        fight, runner = standing.fight, standing.runner
        if str(act.position.setup) not in found["setups"]:
            parts = {"entrants": fight.entrants, "rules": fight.rules, "maneuvers": fight.maneuvers}
            parts |= {"round_limit": fight.round_limit, "encounter": setup.encounter}
            parts |= {"powers": fight.powers, "conditions": dict(fight.house_conditions), "map": fight.map}
            found["setups"][str(act.position.setup)] = in_full(parts)
        found["waiting"].append({"question": _question(runner.question), "cards": _cards(runner)})
        runner.table = table = PlayedTable(fight)
        table.restore(act.position.state)
        found["cards"].append(_cards(runner))
        statuses = [fighter.status for fighter in table.fighters]
        situation = {"scene": table.scene, "statuses": statuses, "pending": table.pending}
        found["situations"].append(in_full(situation))
        found["records"].append(in_full(act))
        del found["records"][-1]["position"]["state"]["situation"]
    settled = archive.acts[archive.head.at].position.logged
    log = [entry.text for entry in live.whole_log()[:settled]]
    return found | {"log": log, "chances": in_full(archive.chances), "version": fight.system.version}


def differences(new, old, path=""):
    """Each value of the old that the new has lost or altered. The new may have more fields."""
    if new == old:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key, each in old.items():
            yield from differences(new.get(key, "(missing)"), each, f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(new, old, strict=True)):
            yield from differences(*pair, f"{path}.{at}")
    else:
        yield f"{path} was {old!r} and is {new!r}"


def as_read(meant):
    """The cards, log and waiting questions of a meaning, without what a release may word as it likes."""
    waiting = [each | {"cards": list(map(_card_as_read, each["cards"]))} for each in meant["waiting"]]
    cards = [list(map(_card_as_read, each)) for each in meant["cards"]]
    return {"cards": cards, "waiting": waiting, "log": meant["log"]}


def _card_as_read(card):
    """Conditions and circumstances alike, in any order, each with the numbers above 1 in its detail."""
    numbers = {each["name"]: re.findall(r"\d\d+|[2-9]", each["detail"]) for each in card["conditions"]}
    tags = " ".join(sorted({*numbers, *card["circumstances"]}))
    rest = {key: value for key, value in card.items() if key not in ("conditions", "circumstances")}
    rest |= {"morale": bool(card.get("morale"))}
    rest |= {"powers": [each | {"text": ""} for each in card.get("powers", ())]}
    return rest | {"tags": tags, "numbers": {name: " ".join(each) for name, each in numbers.items() if each}}
