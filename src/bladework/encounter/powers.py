"""The powers and conditions of an encounter: those under `[rules]`, and those that it takes from the
bestiary by naming them."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import structs

from bladework.encounter.bases import base_of, bases_first, new_name, without_base
from bladework.encounter.bestiary import bestiary
from bladework.encounter.reading import Reader, refuse_key, table, types_in
from bladework.engine import limits
from bladework.engine.choices import IDLE, NONE
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Kind, Maneuver, conditions_of
from bladework.engine.names import find, listed, slug
from bladework.engine.powers.definitions import ON_ATTACKING, ON_DEFENDING, Changes, HouseCondition, Power
from bladework.engine.powers.game import PowerRules
from bladework.engine.shapes import shape_of
from bladework.engine.system import AnySystem
from bladework.engine.tactics import NAMES

T = TypeVar("T", Power, HouseCondition)

EFFECTS = ("harm", "heal", "condition", "cures", "push", "attack")


def power_rules(system: AnySystem) -> PowerRules[Any]:
    if not system.powers:
        raise BadInput(f"{system.title} has no rules for this.")
    return system.powers


class Definitions(Generic[T]):
    """Of powers, or of conditions. One that the file defines takes the place of the bestiary's."""

    def __init__(self, system: AnySystem, kind: type[T], what: str, limit: int) -> None:
        self.system, self.what, self._limit = system, what, limit
        self._shape = shape_of(kind)
        self.defined: dict[str, T] = {}

    @property
    def stock(self) -> Mapping[str, Any]:
        stock: Mapping[str, Any] = getattr(bestiary(self.system), f"{self.what}s")
        return stock

    def apply(self, changes: Any) -> None:
        self._check_count(len({*self.defined, *map(slug, table(changes))}))
        for written_name, change in bases_first(changes):
            with within(written_name[:60], written_name):
                name = new_name(written_name)
                base = self.defined.get(name)
                if (like := base_of(change)) is not None:
                    with within("based_on", "based_on"):
                        base = self.known(find(str(like), [*self.defined, *self.stock], self.what))
                own = _with_type_of_harm(without_base(change))
                self.defined[name] = Reader({}).read(own, self._shape, base)

    def named(self, name: str, others: Mapping[str, Any] | tuple[()] = ()) -> str:
        """The name as it is spelled here or among `others`. One from the bestiary is defined from now on."""
        if slug(name) in self.defined or slug(name) in others:
            return slug(name)
        name = find(name, [*others, *self.defined, *self.stock], self.what)
        if name not in others:
            self.defined[name] = self.known(name)
            self._check_count(len(self.defined))
        return name

    def known(self, name: str) -> T:
        found: T = self.defined.get(name) or Reader({}).read(self.stock[name], self._shape)
        return found

    def _check_count(self, count: int) -> None:
        if count > self._limit:
            raise BadInput(f"the rules pass the limit of {self._limit} {self.what}s.")


class Powers:
    """Names are looked up only once every table of rules is in, since one may name what another defines."""

    def __init__(self, system: AnySystem, maneuvers: dict[str, Maneuver]) -> None:
        self.system, self._maneuvers = system, maneuvers
        self.powers = Definitions(system, Power, "power", limits.POWERS)
        self.conditions = Definitions(system, HouseCondition, "condition", limits.CONDITIONS)

    def power(self, name: str) -> str:
        """The spelling of a power that a fighter, a weapon or a maneuver names."""
        power_rules(self.system)
        count, name = len(self.powers.defined), self.powers.named(name)
        if len(self.powers.defined) > count:
            self._check_power(name)
        return name

    def condition(self, name: str) -> str:
        return self.conditions.named(name, conditions_of(self.system))

    def check(self) -> None:
        for name in list(self.conditions.defined):
            with within("conditions", "conditions"), within(name, name):
                self._check_condition(name)
        for name in list(self.powers.defined):
            with within("powers", "powers"):
                self._check_power(name)
        for name, maneuver in self._maneuvers.items():
            with within(name, name), within("powers", "powers"):
                if riders := tuple(self._rider(maneuver, each) for each in maneuver.powers):
                    self._maneuvers[name] = structs.replace(maneuver, powers=riders)

    def _check_condition(self, name: str) -> None:
        condition, system = self.conditions.defined[name], self.system
        if name in conditions_of(system) or any(each.name == name for each in system.circumstances):
            raise BadInput(f"{system.title} has this already. Use it as it is, or give yours another name.")
        if condition.harm or condition.heal or condition.loses_turn or condition.changes != Changes():
            power_rules(system)
        self.conditions.defined[name] = structs.replace(condition, type=slug(condition.type))

    def _check_power(self, name: str) -> None:
        power = self.powers.defined[name]
        with within(name, name):
            _check_sense(power)
            if power.when == "action" and name in (*self._maneuvers, *NAMES, IDLE, NONE):
                raise BadInput("a maneuver or a tactic has that name. Give the power another.")
            self.powers.defined[name] = self._spelled(power)

    def _spelled(self, power: Power) -> Power:
        rules = power_rules(self.system)
        with within("condition", "condition"):
            condition = power.condition and self.condition(power.condition)
        with within("cures", "cures"):
            cures = tuple(map(self.condition, power.cures))
        with within("save", "save"):
            save = power.save and find(self._in_full(power.save), rules.attributes, "attribute")
        with within("attack", "attack"):
            attack = power.attack and find(power.attack, self._maneuvers, "maneuver")
            if attack and attack not in (free := free_attacks(self.system, self._maneuvers)):
                raise BadInput(f"{attack} cannot be made as a free attack. Choose from: {', '.join(free)}.")
        types = {"type": slug(power.type), "stopped_by": tuple(map(slug, power.stopped_by))}
        return structs.replace(power, condition=condition, cures=cures, save=save, attack=attack, **types)

    def _in_full(self, attribute: str) -> str:
        """`DEX` is `dexterity`."""
        fields = shape_of(self.system.written_type).fields
        return next((each.key for each in fields if slug(each.shape.short) == slug(attribute)), attribute)

    def _rider(self, maneuver: Maneuver, written: str) -> str:
        name = self.power(written)
        moments = ON_DEFENDING if maneuver.kind is Kind.DEFENSE else ON_ATTACKING
        attacks = maneuver.kind is Kind.EXTRA or power_rules(self.system).is_attack(maneuver.figures)
        if maneuver.kind is not Kind.DEFENSE and not attacks:
            raise BadInput(f"{maneuver.name} is neither an attack nor a defence, so {name} would never fire.")
        if self.powers.defined[name].when not in moments:
            whens = listed((f'when = "{each}"' for each in moments), "or")
            raise BadInput(f"{name} would never fire. On this maneuver a power needs {whens}.")
        return name


def free_attacks(system: AnySystem, maneuvers: Mapping[str, Maneuver]) -> list[str]:
    """The maneuvers that a power's `attack` may name."""
    return [name for name, each in maneuvers.items() if power_rules(system).can_be_free(each.figures)]


def _with_type_of_harm(written: Mapping[str, Any]) -> Mapping[str, Any]:
    """`harm = "2d6 fire"` gives the `type` too."""
    keys = {slug(key): key for key in written}
    harm, given = (str(written.get(keys.get(key, key)) or "") for key in ("harm", "type"))
    types = types_in(harm)
    if types and len(named := sorted({*types, slug(given)} - {""})) > 1:
        refuse_key(keys["harm"], f"harm has one type, and this has {listed(named)}.")
    return {**written, keys.get("type", "type"): types[0]} if types else written


def _check_sense(power: Power) -> None:
    for key in ("harm", "heal"):
        if (amount := getattr(power, key)) and sum(dice(amount).sides) + dice(amount).bonus < 1:
            refuse_key(key, f"{amount} never comes to more than 0.")
    if not any(getattr(power, key) for key in EFFECTS):
        raise BadInput(f"this power does nothing. Give it {listed(EFFECTS, 'or')}.")
    if power.aim == "other" and power.when not in (*ON_ATTACKING, *ON_DEFENDING):
        refuse_key("target", "`other` is the other party to an attack, and this power does not fire on one.")
    if power.attack and not power.hostile:
        refuse_key("target", "an attack needs a foe. Give foe, foes or other.")
    if power.attack and power.when == "falls":
        refuse_key("attack", "one who has fallen cannot attack. For a dying blow, give `harm`.")
    if power.aim == "self" and [key for key in EFFECTS if getattr(power, key)] == ["push"]:
        refuse_key("target", "this power does nothing, since nobody pushes itself. Give foe or foes.")
    if power.rounds and not power.condition:
        refuse_key("rounds", "this is how long a condition lasts, and the power has no `condition`.")
    if not power.save and (power.save_bonus or power.saved != "none"):
        refuse_key("save_bonus" if power.save_bonus else "saved", "the power has no `save`.")
