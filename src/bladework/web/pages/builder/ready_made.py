"""The fighters that can be picked whole: those of the examples, and the bestiary's creatures."""

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import known_names, summary
from bladework.engine.errors import Path
from bladework.web.pages.builder.controls import OURS, Offer
from bladework.web.pages.builder.drafts import example_fighters
from bladework.web.pages.rendering import titled


def ready_made(path: Path, rules: HouseRules, mapped: bool = False) -> list[Offer]:
    creatures = [
        Offer(f"{titled(name)}: {summary('creature', name, rules)}", path, {"creature": name}, OURS)
        for name in known_names("creature", rules)
    ]
    examples = [
        (name, {key: value for key, value in fighter.items() if not (mapped and key == "position")})
        for name, fighter in example_fighters(rules.system).items()
    ]
    return creatures + [Offer(name, path, fighter, "From the examples") for name, fighter in examples]
