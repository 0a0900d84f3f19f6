"""What powers and morale have set going and not yet finished. It is part of the situation."""

from enum import IntEnum, auto

from msgspec import Struct


class Task(IntEnum):
    """In the order in which they are taken, each as a step of its own."""

    END_ATTACK = auto()
    """Marks that a power's attack is under way."""
    COLLIDE = auto()
    """With a wall or a drop, after a push."""
    LAND = auto()
    HEAL = auto()
    TEST_MORALE = auto()
    TAKE_STOCK = auto()
    ATTACK = auto()
    RECHARGE = auto()
    FIRE = auto()
    FIRE_IF_FELLED = auto()
    CONCLUDE = auto()


class Pending(Struct, frozen=True, omit_defaults=True):
    """Fighters are given by index."""

    task: Task
    who: int
    name: str = ""
    """Of the power, or of the condition that harms or heals each round."""
    targets: tuple[int, ...] = ()
    """Those still to be reached. For a power that is yet to fire: the other party to the attack."""
    amount: int | None = None
    """The harm or healing, once it is rolled. For taking stock: the wound band that `who` was in."""
    of_condition: bool = False
