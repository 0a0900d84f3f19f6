"""The game's page in the manual."""

from bladework.engine import Manual, rules_in

CREDIT = """\
The core loop of this game is ours. Its thirteen extensions come from a chapter on close combat whose game we
could not identify, so there is no source to link to. We built under them the smallest game that fits their
figures: the die, the size of the pool, health, reach and wrestling. The names Action points, Outwit,
Pressure, Overwhelm, Grapple and Stunning Strike are ours too."""

PLAY = """\
Each round, everyone gets {rules.actions_per_round} actions and rolls initiative. A turn is one maneuver, and
turns cycle from the highest initiative down for as long as anyone has actions and has not passed. The same
actions pay for active defense, so each one spent on attack is one fewer to defend with.

An attack may carry extensions. Pick them one at a time from the turn's menu, then pick the attack and its
target. In commands and lists of tactics, join them with `+`: `attack+assurance+knock-down`, or
`active+caution` for a defense.

One attack runs in this order: pay, Ambush Attack, Deception, Outwit, the foe's choice of defense, the roll
to hit (WA), the roll to penetrate (WP), any knock-out roll, and last a follow-up or a hold. In a contest,
the one who starts it rolls first."""

EQUIPMENT = """\
Every figure in these tables is ours, as are the natural weapons and the types of harm. The chapter names only
the feats. There is one kind of shield, which `shield = true` carries."""

RULES = """
# rolls
Ruling (die): Every roll is a d{rules.die} plus a figure.
Game: Whoever starts a contest must roll higher: a tie goes to the other side.
Ruling: A natural 1 fails the roll to hit, a Deception, an Ambush Attack, an Outwit and a wrestling move,
    unless Assurance or Caution replaces it. In a Knock-down, a Disarm and a knock-out roll the chapter asks
    only that the defender lose, so there the totals alone decide, as they do in a Push-off.
Ruling: Penetration never fails outright. Resisting a contest costs nothing, and losing one never backfires.

# sheet
Ruling: Stats run from 0 to 5. WA is Skill plus the weapon's, WP is Strength plus the weapon's, and Defense
    is Agility plus parry and shield. A written total is final for the first weapon; a written Defense
    follows the parry of the weapon in hand.
Ruling: The Ambush Attack bonus is 2, plus what the equipment table gives for each stealth feat.

# actions
Game: Attacks, their extensions and active defense draw on one pool of actions.
Ruling (actions_per_round): The pool is {rules.actions_per_round} actions a round, and what is unused lapses.
Game: A maneuver may begin in one round and end in the next. Nothing is rolled until its last action is paid.
Ruling: Unfinished maneuvers end at the start of the round, in order of initiative and before any turn.
    Extensions may not stretch one past that round.
Ruling: An unfinished maneuver is lost if its target has fallen or is out of reach, if a hold begins or ends,
    or if its weapon is dropped.
Ruling: Doing something else takes the turn, and as many actions as an attack.

# initiative
Ruling: Initiative is the die plus Agility, each round. Ties go to Agility, and then the program draws lots
    in place of a reroll.

# health
Ruling (points_per_health_level): Health is 5 levels of {rules.points_per_health_level} points. Wounds carry
    no penalty, and a fighter with no points left is out.

# knock-out
Game: Damage of {attack.knockout_levels} health levels forces a knock-out roll. The worse the victim loses
    it, the longer the knock-out lasts.
Ruling: Only the full levels of one hit count. The attacker rolls the die plus those levels and any bonuses,
    against the die plus 3 plus Toughness.
Ruling: The victim is out for the rest of the round and as many more as the margin: prone, weapon dropped,
    and hit without a roll. The victim wakes prone.
Ruling: The unconscious lose every contest unrolled, and a further hit forces no new knock-out roll.

# victory
Ruling: A side loses as soon as nobody on it is conscious, unless the GM has put one of them out for a time.

# prone
Ruling: A prone fighter has -2 WA and -2 Defense.

# reach
Ruling: Each pair of foes has its own distance, from 0 to 3, and opens at the longer reach of the two. A step
    changes one pair's distance only. Without a map, at most eight foes of a fighter's size attack it in one
    round.
Ruling: No attack carries farther than the weapon's reach. At a distance 2 or more short of that reach, it
    has {attack.too_close:+} WA.

# wrestling
Game: A hold has an active role and a passive one.
Ruling: Each move in a hold is a contest of Strength plus Skill. Wrestlers can do nothing else, and defend
    passively against others.
Ruling: A hold is between two fighters at distance 0, where it leaves them. A wrestler who falls or is
    knocked out ends it.

# extensions
Ruling: Declare them all before any roll, and none of them twice. A miss refunds nothing.
Ruling: Take at most one of Pressure and Overwhelm, one of Stunning Strike, Disarm and Grapple, and one of
    Knock-down, Push-off, Disarm and Grapple.
Ruling: Assurance and Caution fit any maneuver with a roll, a defense or a wrestling move too. The others fit
    only attacks.
Ruling: The costs of Assurance, Caution, Perfect Attack and Grapple are the chapter's. The other costs are
    ours.
Ruling: No follow-up is rolled against a foe whom the hit has put out.

# powers
Ruling: The chapter has no powers, so all of this is ours. A power costs half of the pool, rounded up. Like
    any maneuver it may end in the next round, and its targets are picked as it ends. It takes no extensions,
    and a wrestler cannot use one.
Ruling: Without a map, each point of distance is 5 feet for a power. Every ally is within melee reach, and so
    is a foe whom the user's weapon reaches. For a power that fires by itself, so is a foe whose weapon
    reaches its owner. An area catches a whole side unless `most` limits it. A push changes
    only the distance from the one who pushes, up to 3.
Ruling: On a map, a power's actions include a step of one square toward its target. Any push ends a hold.
Ruling: To save, the die plus the stat must beat half of the die's faces plus 2, which is 7 on a d10. A
    natural 1 fails. A power's harm never forces a knock-out roll.
Ruling: Nobody dies in this game. One who is healed above no points rises prone, and acts from the next round.
    Healing does not end a knock-out, but a power that cures `unconscious` does.
Ruling: A free attack costs no actions, and is made with the weapon in hand. It may be an attack, a choke, or
    an attack with one extension, which the power names: `attack = "knock-down"`. The foe pays to defend.
Ruling: A condition's `attack` adds to WA, and its `damage` to WP. None takes armor or speed below 0. One who
    loses the turn also loses any unfinished maneuver, makes no free attack, and defends passively.

# creatures
Ruling: A natural weapon takes no hand, and is never drawn or dropped. An attack that is paid for at once may
    use it in place of the weapon in hand. A weapon's harm has a type, so a creature may resist `piercing`.
Ruling: A fighter's weapon may be written with its own `wa`, `wp`, `reach` and `cost` in actions.
Ruling: A `routine` is all of a fighter's attacks in a round, made in order and each as a turn. They share the
    pool evenly, but none costs more than its weapon does: three attacks cost 2 each of 6 actions.
Ruling: A routine's attack may take extensions, but cannot end in the next round. So actions that go on
    anything else can cost the last attacks. A dropped weapon's place is taken by the one in hand.
Ruling: The sizes are tiny, small, medium, large and huge. Each step above medium adds 2 to contests of
    Strength plus Skill, and 3 to resisting a knock-out. Each step below takes as much away.
Ruling: The usual speed is 30 feet. A step covers speed / 30 points of distance, and costs 30 / speed times
    its usual actions, each to the nearest whole number and at least 1. At speed 0 there are no steps.
Ruling: One who starts `surprised` loses the turn in its first round. A lurker's Ambush Attack on it needs no
    contest, and nobody else gains that bonus.
Ruling: One whose morale breaks flees. It yields if it is prone, is wrestling, or cannot move or act.

# map
Ruling: Distances 0 to 2 lie between neighbouring squares. Each pair of neighbours keeps its own, and meets at
    the longer reach of the two, up to 2. Distance 3 has one square between, so only a reach of 3 crosses it.
Ruling: A walk is one turn. Each action covers a sixth of the speed, which is one square at 30 feet, or half
    as much for one who is prone. The last actions of a round always cover one square.
Ruling: An attack walks to its target, if the walk and the attack can both be paid for in this round and the
    foe's weapon is no longer. It goes up to two squares out of its way for a busy foe's side or rear.
Ruling: WA is +1 from the side, +2 from the rear, +1 from higher ground, -1 from lower, and -2 into darkness.
    At distance 3 it is also -1 for each quarter of cover, and -2 past a body.
Ruling: One with no more than a quarter of the squares around it free is cornered, and has -1 Defense.
Ruling: A large fighter covers 2 by 2 squares, and a huge one 3 by 3. Wrestlers share the space of the one who
    is seized, or of the larger.
Ruling: A dropped weapon lies in its wielder's square. Anyone with the hands for it may pick it up, paying for
    the walk there too. It adds to the new wielder's Skill, Strength and Defense what it did to its owner's.
"""

MANUAL = Manual(CREDIT, PLAY, EQUIPMENT, rules_in(RULES))
