"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from bladework.engine import Wording

ACTS_WHILE_FALLING = Wording("{who} acts in that same instant, before falling.")
STOPPED = Wording("{who} {reason}, and the action is lost.")
NO_TARGET = Wording("{who} has no target within reach.")
MOVES = Wording("{who} moves {feet:feet} toward {target}.")
MAKES_FOR = Wording("{who} makes for {target}, who is on the move too.")
HAS_MOVED = Wording("Meanwhile {who} has moved {feet:feet} toward {target}.")
PUSHED = Wording("{who} is driven back {feet:feet}.", effect="pushed")
CORNERED = Wording("{who} is cornered, and cannot be driven back.")
DROPS = Wording("{who} drops the {item}{away}.", effect="disarmed")
FLOORED = Wording("{who} goes down.", effect="prone")
CRIPPLED = Wording("{who} goes down, and cannot rise.", effect="prone")
KNOCKED_DOWN = Wording("{who} is knocked down, and loses the rest of the round.", effect="prone")
LETS_GO = Wording("{who} lets go of {held}.")
MAIMED = Wording("{who}'s {arm} arm is useless{time}.", effect="maimed")
WILL_BLEED = Wording("{who} will bleed {rate} a round.", effect="bleeding")
BLEEDS = Wording("{who} bleeds.")
BLEEDS_LAST = Wording("{who} bled until then.")
FALLS = Wording("{who} is out of the fight.")
