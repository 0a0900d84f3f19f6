"""What fighters declare, and what it costs them."""

from bladework.engine import Assumed, Dice, Event, counted, listed, spoken
from bladework.systems.flare.events.phrases import an
from bladework.systems.flare.fighter import Fighter


class Declares(Event, frozen=True):
    maneuver: str
    target: Fighter
    weapon: str
    attacks: int = 1
    place: int = 0

    def words(self) -> str:
        name = spoken(self.maneuver)
        what = an(name) if self.attacks == 1 else counted(self.attacks, name)
        which = f", as attack {self.place}" if self.place else ""
        return f"{self.who} declares {what} against {self.target} ({self.weapon}){which}."


class Exposed(Event, frozen=True):
    defense: int

    def words(self) -> str:
        return f"{self.who} is at {self.cost()}."

    def public(self) -> str:
        return f"{self.who}'s guard is {'down' if self.defense < 0 else 'up'} this round."

    def cost(self) -> str:
        return f"{self.defense:+} defense this round"


class WindsUp(Event, frozen=True):
    attacks: int
    initiative: int
    damage: Dice | None = None

    def words(self) -> str:
        return f"It takes {self.cost()}{f', and adds {self.damage} damage' if self.damage else ''}."

    def public(self) -> str:
        return ""

    def cost(self) -> str:
        return f"{counted(self.attacks, 'attack')} at {self.initiative:+} initiative"


class WholeRound(Event, frozen=True):
    def cost(self) -> str:
        return "the whole round"


class GathersSpeed(WholeRound, frozen=True):
    damage: Dice
    far: bool

    def words(self) -> str:
        return (
            f"Speed adds {self.damage} damage{', and it lands at the end of the round' if self.far else ''}."
        )


class Sets(Event, frozen=True):
    weapon: str

    def words(self) -> str:
        return f"{self.who} sets the {self.weapon} against a charge."


class WillReachPast(Event, frozen=True):
    ally: Fighter
    target: Fighter
    weapon: str
    attacks: int

    def words(self) -> str:
        strikes = "a strike" if self.attacks == 1 else counted(self.attacks, "strike")
        return f"{self.who} declares {strikes} past {self.ally} against {self.target} ({self.weapon})."


class WillClose(Event, frozen=True):
    target: Fighter
    pace: int

    def words(self) -> str:
        return f"{self.who} will close on {self.target}{f' at {self.pace} x TMR' if self.pace > 1 else ''}."


class WillFlee(Event, frozen=True):
    pace: int

    def words(self) -> str:
        return f"{self.who} will flee{f' at {self.pace} x TMR' if self.pace > 1 else ''}."

    def cost(self) -> str:
        return f"the whole round, at {self.pace} x TMR"


class Waits(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} waits for a foe to come within reach."


class WillDisengage(Event, frozen=True):
    target: Fighter

    def words(self) -> str:
        return f"{self.who} looks for a chance to disengage from {self.target}."


class WillDodge(Event, frozen=True):
    attacks: int
    melee: int
    missiles: int

    def words(self) -> str:
        missiles = f", {self.missiles:+} against missiles" if self.missiles else ""
        return f"{self.who} gives up {self.cost()} to dodge: {self.melee:+} defense in melee{missiles}."

    def public(self) -> str:
        return f"{self.who} dodges."

    def cost(self) -> str:
        return counted(self.attacks, "attack")


class Surrounded(Event, frozen=True):
    attackers: int
    bonus: int

    def words(self) -> str:
        return f"Against {self.attackers} attackers, {self.who}'s dodge is worth {self.bonus or 'nothing'}."

    def public(self) -> str:
        """Some of the attackers may be hidden."""
        return ""


class WillStand(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} will spend half the round getting up."


class TakesUp(Event, frozen=True):
    item: str
    dropped: bool

    def words(self) -> str:
        return (
            f"{self.who} spends half the round to {'pick up' if self.dropped else 'ready'} the {self.item}."
        )


class WillBind(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} will spend the round binding wounds."


class HitsHard(Event, frozen=True):
    bonus: int
    price: Dice

    def words(self) -> str:
        return f"{self.who} will hit extra hard: {self.cost()}."

    def cost(self) -> str:
        return f"{self.price} non-lethal damage an attack for {self.bonus:+} damage"


class PumpsUp(Event, frozen=True):
    points: int
    price: int

    def words(self) -> str:
        return f"{self.who} pumps up this round: {self.cost()}."

    def cost(self) -> str:
        return f"{self.price} non-lethal damage for {self.points:+} strength"


class WillStruggle(Event, frozen=True):
    holder: Fighter

    def words(self) -> str:
        return f"{self.who} will try to break {self.holder}'s hold."

    def cost(self) -> str:
        return "1 attack"


class HoldsOn(Event, frozen=True):
    target: Fighter

    def words(self) -> str:
        return f"{self.who} keeps hold of {self.target}."


class WillDive(Event, frozen=True):
    target: Fighter
    segment: int

    def words(self) -> str:
        return f"{self.who} will try to overwhelm {self.target}, on initiative {self.segment}."


class WillBreakOut(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} will try to break out of the pile."


class AssumedAbout(Assumed, frozen=True):
    """An assumption that names other fighters."""

    others: tuple[Fighter, ...]

    @classmethod
    def charge(cls, setter: Fighter, charger: Fighter) -> "AssumedAbout":
        return cls(setter, f"that {charger} charges", (charger,))

    @classmethod
    def no_charge(cls, setter: Fighter, foe: Fighter, reason: str) -> "AssumedAbout":
        return cls(setter, f"a plain strike, since {foe} cannot charge ({reason})", (foe,))

    @classmethod
    def too_few(cls, diver: Fighter, divers: int, needed: int) -> "AssumedAbout":
        return cls(
            diver, f"only {counted(divers, 'attacker')} of the {needed} needed: name allies to join in", ()
        )

    @classmethod
    def hold(cls, held: Fighter, holder: Fighter) -> "AssumedAbout":
        return cls(held, f"that {holder} holds {held}'s arm", (holder,))

    @classmethod
    def pile(cls, target: Fighter, mob: list[Fighter]) -> "AssumedAbout":
        return cls(target, f"that {listed(mob)} have overwhelmed {target}", tuple(mob))
