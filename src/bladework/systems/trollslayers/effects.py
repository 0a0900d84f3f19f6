"""What befalls a fighter besides damage: a stun, a lost aim, and leaving the round."""

from bladework.engine import UNTIL_CLEARED
from bladework.systems.trollslayers import events
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.situation import Phase


def lose_aim(table: Table, fighter: Fighter) -> None:
    if fighter.status.aim:
        fighter.status.aim = None
        table.tell(events.LOSES_AIM(fighter))


def time_the_stun(table: Table, fighter: Fighter) -> None:
    """Settle whether a new stun tells on this round's attacks, or on the next round's."""
    plan = fighter.status.plan
    has_acted = plan is None or (plan.blows and plan.blows[0].extra)
    yet_to_act = table.scene.phase is Phase.DECLARING or not has_acted
    fighter.status.stun_served = yet_to_act and table.rules.stun_applies == "next-action"
    if fighter.status.stun_served:
        fighter.gain("reeling")


def stagger(fighter: Fighter) -> None:
    """One who starts a round awake with no Health has all of a stun's penalties."""
    fighter.gain("stunned", UNTIL_CLEARED)
    fighter.gain("reeling", UNTIL_CLEARED)
    fighter.status.slowed = True


def withdraw(table: Table, fighter: Fighter) -> None:
    scene, status = table.scene, fighter.status
    scene.waiting = [index for index in scene.waiting if index != fighter.index]
    if scene.declarer == fighter.index:
        scene.declarer = None
    status.plan = status.aim = status.opening = None
    status.stance, status.recovery, status.slowed, status.stun_served = "", 0, False, False
    fighter.lose("stunned", "reeling", "off-balance", "running")
    for foe in table.foes(fighter):
        forget_target(foe, fighter)


def forget_target(fighter: Fighter, target: Fighter) -> None:
    status = fighter.status
    if status.plan and status.plan.target == target.index:
        status.plan.target = None
    if status.aim and status.aim.target == target.index:
        status.aim = None
    if status.opening and status.opening.target == target.index:
        status.opening = None
