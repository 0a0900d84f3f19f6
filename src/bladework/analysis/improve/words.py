"""How the findings are put, in the terminal and in the builder."""

from math import ceil

from msgspec import Struct

from bladework.analysis.improve.changes import Kind
from bladework.analysis.improve.findings import Improvement, Improvements
from bladework.engine.figures import counted
from bladework.engine.names import listed
from bladework.report.estimate import how_solved

LOST_CAUSE = 0.01
HEADINGS: dict[Kind, str] = {"point": "Next point", "weapon": "Weapon", "armor": "Armor", "shield": "Shield"}


class Row(Struct, frozen=True):
    change: Improvement
    words: str
    """With those that come to the same."""
    wins: str
    health: str
    mark: str
    """`best`, `level` or nothing."""


class Group(Struct, frozen=True):
    heading: str
    rows: list[Row]
    idle: list[str]
    """The changes that alter nothing."""


def groups(found: Improvements) -> list[Group]:
    return [_group(found, kind) for kind in HEADINGS if any(each.kind == kind for each in found.changes)]


def _group(found: Improvements, kind: Kind) -> Group:
    changes = [each for each in found.changes if each.kind == kind]
    shown = [each for each in changes if not (each.alters_nothing or each.same_as)]
    leaders = [each for each in shown if each.level and helps(found, each)]
    rows = [
        Row(
            each,
            listed([each.words, *(twin.words for twin in changes if twin.same_as == each.words)], "or"),
            f"{each.estimate.points(signed=True)} {each.estimate.plus_minus()}".strip(),
            f"{_signed(each.health_saved)} {_health_margin(each.health_margin)}".strip(),
            "" if each not in leaders else "level" if sum(other.level for other in shown) > 1 else "best",
        )
        for each in shown
    ]
    return Group(HEADINGS[kind], rows, [each.words for each in changes if each.alters_nothing])


def helps(found: Improvements, change: Improvement) -> bool:
    """Beyond its margin."""
    if found.ranked_by == "wins":
        return change.gain > change.margin
    return change.health_saved > change.health_margin


def _signed(health: float) -> str:
    return f"{health:+.2f}" if round(health, 2) else "0.00"


def _health_margin(margin: float) -> str:
    return f"±{ceil(100 * margin) / 100:.2f}" if margin >= 0.005 else ""


def as_it_stands(found: Improvements) -> str:
    lost = f"{found.health_lost:.1f}" if found.method == "exact" else f"about {found.health_lost:.0f}"
    words = f"As things stand, {found.side} wins {found.estimate} and loses {lost} health."
    sure = " It nearly always wins, so the changes are ranked by the health that they save."
    lost_cause = " It nearly always loses, so no one change can show much."
    return words + sure * (found.ranked_by == "health") + lost_cause * (found.wins < LOST_CAUSE)


def how_found(found: Improvements) -> str:
    stopped = "Stopped early. " * found.interrupted
    if found.method == "exact":
        how = how_solved([found.margin, *(each.margin for each in found.changes)])
        return f"{stopped}Every figure is {how.lower()}."
    solved = any(each.method == "exact" and not each.alters_nothing for each in found.changes)
    return (
        f"{stopped}{'Some figures are solved. The rest are sampled' if solved else 'Sampled'} from "
        f"{counted(found.fights, 'fight')} on common dice, with seed {found.seed}. "
        "Margins hold 19 times in 20."
    )


def on_level(found: Improvements) -> str:
    level = any(row.mark == "level" for group in groups(found) for row in group.rows)
    return "Those marked level cannot be told from the best of their kind." * level


def idle(found: Improvements, group: Group) -> str:
    return f"No difference{'' if found.method == 'exact' else ' seen'}: {listed(group.idle)}."


def assumed(found: Improvements) -> str:
    return f"This assumes {listed(found.assumes)}."
