"""The game's page in the manual."""

from bladework.engine import Manual, rules_in

CREDIT = """\
Trollslayers is a homebrew for six-sided dice, posted in 2011 at knightsky-alienshores.blogspot.com. Its
combat modifiers are known in full and the rest only in part, so the table of attribute modifiers, movement,
ranges and a number of smaller points are our rulings."""

PLAY = """\
A round is six seconds. Everyone declares an action, the lowest DEX first, and then rolls a d6 for initiative.
Fighters move from the lowest initiative up, and act from the highest down. Extra attacks come last, in the
same order.

An attack is 2d6, with doubles rolled again and added, plus the bonus to hit. It must reach 8 plus the
target's DEF. There are no damage dice: the weapon sets the damage, a good roll raises it, and armor lowers
it. A heavy blow stuns. A fighter with no Health left must make a check to stay conscious, and dies at minus
END.

`two-weapons`, `off-hand` and `draw-weapon` are taken first and added to an action, as in
`all-out-attack+two-weapons`. Maneuvers ask their own questions, which `--choose` can answer: `option` for an
all-out attack (`two-attacks`, `bonus` or `feint`), `feet` for a moving shot (negative to give ground),
`weapon` for a draw, and `rounds` for aiming, whose odds are those of the shot that follows. To price the draw
of a fighter's only weapon, add `--with sheathed`. Cover goes to the target unless it is given a name, as in
`--with Maud.half-cover`."""

EQUIPMENT = """\
The figures are the game's, with these exceptions. Ours are the fist, the natural weapons, all ranges, the
crossbow's round of reloading, every figure of chain armor but its AR, and the `wood` shield, which is a small
shield by another name. The game slows some weapons after use; picking the battle axe and the greatsword for
that is ours."""

RULES = """
# attributes
Game: The attributes are STR, DEX, END, KNO, OBS and PRE. A half rounds up, and less than a half down.
Ruling: A score of 3 gives -3, 4-5 gives -2, 6-8 gives -1, 9-12 nothing, 13-15 +1, 16-17 +2, and 18 or more
    +3.
Game: A warrior has at least 9 in STR, DEX and END. Equipment has minimums too, and armor lowers the DEX
    score.
Ruling (minimum_attributes): No penalty is known for being below a minimum, so the log notes it and no figure
    changes. DEX is compared before armor, and a weapon whose damage is written is exempt.
Ruling: Monsters use the same sheet. A written DEF stands for armor, size, shield and weapon together, and a
    feint ignores all of it but DEX.

# health
Game: Health is END. A warrior adds 1 a level, up to END more; a paragon adds 1 at each odd level, up to half
    of END more.

# initiative
Game: Initiative is a d6 plus the DEX modifier, with +1 for a melee attack from higher up or from a horse, and
    -1 after a stun.
Game: Some weapons cost 1 initiative in the round after their use. A bow that needs a new arrow is unready,
    which costs 2, but nothing to hit.
Ruling: One who does something else rolls too, and does it at that place among the attacks.
Ruling: Ties go to the higher DEX, and then to a roll-off that the program settles by lot. Declarations are
    open, from the lowest DEX up.

# movement
Ruling: A fighter moves 30 feet in a round and reaches 5. Moving gives up any cover or rest. One whose target
    has fallen or moved off may strike another in reach.
Game: A crouch halves speed.
Ruling: Nobody moves while kneeling, prone, climbing, pinned or entangled, and a crawl covers 5 feet.

# defense
Game: DEF is the DEX modifier, armor, shield or weapon, and the situation. A shield counts against missiles,
    and a weapon does not.
Ruling (weapon_and_shield_defense): Only the better of a weapon's DEF and a shield's counts, and only the
    better of two weapons. A two-handed weapon leaves the shield slung.
Game: Size runs from +3 DEF for the tiny to -3 for the huge. Cover, bystanders, obscurement and posture add to
    DEF as the circumstances say.
Ruling: Size and obscurement count against every attack, and bystanders only against missiles. The sizes
    between tiny and huge have our names.
Game: A target has -1 DEF when off balance or stunned, -2 and no shield on a wall, -3 when pinned or
    entangled, and -4 and no DEX bonus when unconscious.
Ruling: Only the GM puts a fighter off balance, and it passes with the round.
Ruling: Statuses add up, and DEF can be negative. Stunned with off-balance counts once, as does pinned with
    entangled, and unconscious replaces all four.
Ruling: A climber cannot attack, and loses a weapon's DEF as well as the shield's. The unconscious lose both,
    and a DEX bonus, but keep armor and a DEX penalty; the attack is still rolled.

# damage
Game: Damage is the weapon's share of STR, or a bow's own figure, plus 1 for each full 2 by which the roll
    succeeds. A roll that only just hits is a graze, for half.
Ruling: AR comes off last. It counts in full against the kinds of damage listed for the armor, and by half,
    rounded down, against the rest.
Ruling: Blows aimed at a limb or the head, bleeding and broken bones are optional in the game, and are left
    out because their effects are not known.

# stun
Game: One blow for half of Health, or for two thirds of END if that is less, stuns: -1 DEF for the rest of the
    round, and -1 on the next initiative.
Ruling: That is measured after armor, against full Health. Stuns do not add up.
Game (stun_applies): A stunned fighter has -3 to hit through the following round, shown as reeling. A later
    post of the game puts it on the next action instead, which may come in the same round.

# consciousness
Game: At 0 Health or less, each injury calls for an END check to stay conscious: 8, or 10 after a blunt blow.
    One who passes stays stunned. Death comes at minus END.
Game: A check is the attack's dice plus the attribute's modifier.
Ruling: A fighter who starts with no Health is awake. One healed above 0 wakes.

# facing
Game: An attack from the side has +1 to hit, and from the rear +2.
Ruling: The two do not add. They apply to missiles too, and the target keeps its shield.

# surprise
Game: Surprise gives +2 to hit before combat, and +1 during it. An unusual attack has +1.
Ruling: The +2 is for a target who is not yet fighting. Surprise lasts for one attack, adds to side or rear,
    and costs the foe no turn. An unusual attack works once on each foe, and adds to surprise.

# height
Game: An attack from above has +1 to hit, and from below -1.
Ruling: Any difference in `elevation` counts the same, for missiles too. A horse is one level, in melee only,
    so a foe on foot strikes from below and two riders are even.

# horseback
Game: A rider has -1 to hit in melee and -2 with missiles. Each level of Horse Riding takes 1 off that.
Ruling: The horse's movement adds no penalty to a shot. Thrown weapons count as missiles.

# blindness
Game: A blind attacker has -4 to hit.
Ruling: That replaces any DEF that the target has from obscurement. The blind cannot aim or feint, and keep
    their own DEF.

# powers
Ruling: The game has no powers, so all of this is ours. A power takes the round's action. Its targets are
    picked when the turn comes, and its user may walk up to its move to reach a single one.
Ruling: A save is a check of 8 with the named attribute. Where armor counts, a type other than cutting, blunt
    or piercing meets the whole AR. A power's damage spoils an aim, but never stuns.
Ruling: A free attack is one blow or feint with the weapon in hand, at a foe within its reach.
Ruling: A condition's `attack` counts for feints too. No condition takes AR or move below 0.

# creatures
Ruling: A natural weapon is never sheathed or thrown, and costs nothing to draw. Every weapon's harm has its
    kind as a type, so a creature may resist `piercing`.
Ruling: A `routine` goes with any attack while one of its weapons is in hand. Its first attack is the declared
    one, and the others come with the extra attacks. It takes the place of two weapons.
Ruling: One who starts `surprised` takes no action in its first round, and attacks on it have the +2 for
    surprise. One whose morale breaks flees if it can move, and otherwise yields.

# map
Ruling: A large fighter covers 2 by 2 squares, and a bigger one 3 by 3. A rider is no larger or faster than
    its sheet says. A fighter turns to its target as it declares.
Ruling: The map sets side and rear for each attack, and high ground is one level of height. Rough ground and
    low obstacles are bad footing. A flag that the GM has set outranks the map's of the same kind.
Ruling: Cover is counted in quarters from each shooter, and is one more for a target who is crouching or
    lower. Half cover from the target is a rest for a crossbow.
Ruling: Anyone in the line of fire is a bystander in front. A friend of the shooter's next to the target is a
    bystander beside.
Ruling: One dark square on the line of sight, the target's included, is light obscurement. Two are moderate,
    and three are heavy.
Ruling: One who declares an attack from out of its target's sight has the +1 for surprise in combat. An aim
    is lost if a round starts with the target out of sight.
Ruling: Nobody climbs a wall unless the GM moves it there, and a thrown weapon is gone for the fight.

# bracing
Game: A braced crossbow has {attack.bracing:+} to hit.
Ruling: Bracing takes no action: it needs a rest (the `braced` circumstance) or lying prone, and no movement.
    It adds to aim, outside the cap.
"""

SOURCES = (
    "http://knightsky-alienshores.blogspot.com/2011/03/trollslayers-combat-modifiers-part-1.html",
    "http://knightsky-alienshores.blogspot.com/2011/05/trollslayers-damage-and-injuries.html",
)

MANUAL = Manual(CREDIT, PLAY, EQUIPMENT, rules_in(RULES), SOURCES)
