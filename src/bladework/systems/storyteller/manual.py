"""The game's page in the manual."""

from bladework.engine import Manual, rules_in

CREDIT = """\
A Wheel of Time homebrew on the dice of White Wolf's Storyteller system, as they were before the Revised
edition. Its maneuvers, initiative and weapons are its own. Health, soak, movement and armor are stand-ins
from related games, and what none of them settles is our ruling."""

SOURCES = (
    "https://nolandda.org/rpg/wot/",
    "https://nolandda.org/rpg/wot/arms_armor.html",
    "https://nolandda.org/rpg/wot/blademastery.html",
)

PLAY = """\
Every roll is a pool of ten-sided dice, an Attribute plus an Ability. Each die that reaches the difficulty is
a success, and each 1 takes one away.

A round opens with initiative, whose successes are a fighter's base segment. Fighters declare from the lowest
segment up, and then act from the highest down to 0. Holds and locked weapons are contested last.

A fighter has one pool for the round, and allots dice from it as each attack or defense is rolled. A lone
attack takes them all, unless some are kept to parry, dodge or block with. To attack more than once, declare
`multiple-strikes` or `multiple-shots`. On their own, in `odds` and `resolve`, these assume the best
initiative that the fighter could roll. `--choose` takes `segment`, `attacks` (how many), `attack` (which),
`aim`, `attack-dice` and `defense-dice`.

An attack hits if a success is left after the defense. The attacker rolls damage, the target rolls soak, and
the difference is the health levels lost. Wounds cost dice, and the last level ends a fighter's part."""

EQUIPMENT = """\
The weapons are the game's own, but for the natural ones and the hands that each needs, which we ruled.
`spear` is the spear held in both hands. The armor figures are stand-ins from an unrelated fantasy
homebrew."""

RULES = """
# dice
Game (botch): When the 1s take a roll below zero, it botches.
Ruling: A difficulty never leaves the range 2 to 10. There are no specialties, and a fighter without an
    Ability rolls the Attribute alone.
Ruling: A botch in combat is a failure, worth nothing in a contest. Only initiative and pulling free suffer
    more.

# initiative
Game: Roll Wits + Alertness at difficulty 4. The successes, up to 10, are the segment of the first attack. A
    botch loses the round.
Ruling (botcher_may_defend): A fighter who botches cannot defend either.
Ruling: Initiative is rolled every round, less wounds. No successes, or no dice, means segment 0.
Ruling: Fighters in one segment act at once: wounds, falls, disarms and holds wait until it closes. Among
    them, lower Wits declares first and rolls last, with ties by lot.

# declarations
Game: From segment 0 upward, each fighter declares all its actions and their segments.
Ruling: Dice are allotted when rolled, the defender's first. A declared attack can be dropped to defend, or
    turned on another foe if its target is gone. None can be added.

# pools
Game: All of a round's actions share the smallest of their pools. After an attack, a fighter can dodge only
    with a pool at least as large as the attack's.
Ruling: The same goes for a block. Dodging before the attack is allowed, and shrinks the round's pool.
Ruling: A roll that resists a maneuver, or that contests one from round to round, is free, and uses a whole
    pool less wounds.
Ruling: A turn spent closing, standing, rearming or struggling free leaves the whole pool for defense. Armor
    takes no more dice than the wearer's Dexterity, and leaves the rating itself alone.

# damage
Game: Damage is rolled at difficulty 6, and each success is a health level.
Game (spare_successes_add_damage): Bows and crossbows add a damage die for each success after the first.
    Nothing else does.
Stand-in: The target soaks with Stamina and armor at difficulty 6. Armor also takes dice from every Dexterity
    pool.
Ruling (ones_cancel_damage): A 1 cancels a success on damage and soak, but neither roll goes below 0. Every
    kind of harm can be soaked.
Ruling: Where a maneuver counts successes to hit, they are those left after the defense. Damage successes are
    counted before soak.

# wounds
Stand-in: The seven levels are Bruised, Hurt and Injured (-1 die), Wounded and Mauled (-2), Crippled (-5) and
    Incapacitated. One more kills. Damage and soak lose no dice.
Ruling: A new wound comes out of the dice not yet spent in the round.
Ruling: A broken arm drops what is in hand, and bars two-handed weapons, chokeholds and throws. A broken leg
    leaves a fighter prone, unable to stand, kick or dodge.

# movement
Stand-in: A run is 20 + 3 x Dexterity yards, and half of it may come before an attack. The Injured manage half
    a run, the Wounded a jog of 12 + Dexterity yards, the Mauled 3 yards and the Crippled 1.
Ruling: Melee reaches 3 feet. The Injured may jog, if that is faster. A prone fighter crawls a yard, and
    attacks and defends at +2 difficulty.

# circumstances
Ruling: The game leaves its modifiers to the GM. The figures for cover, darkness, cramped, hampered and
    quickened are ours, and any roll at the table can take another.

# weapons
Ruling: A fighter below a weapon's least Strength cannot carry it into a fight. One weapon is in hand at a
    time.

# powers
Ruling: The game has no powers, so all of this is ours. A power takes the turn, in its user's base segment,
    and leaves the whole pool for defense. Its user may move half a run to reach a single target.
Ruling: A power takes effect when its segment closes, as a wound does. `harm` and `heal` are health levels.
    Where armor counts, the target rolls its whole soak.
Ruling: Healing raises the Incapacitated, who act from the next round, but not the dead. It mends no broken
    limb and wakes nobody who was choked: a power needs `cures` for that.
Ruling: A save needs one success on the Attribute alone, less wounds, at difficulty 8. It costs none of the
    round's dice, and `save_bonus` is a number of dice.
Ruling: A free attack is any one attack on a foe within reach, with a whole pool of its own, less wounds. The
    target defends with what is left of its round's dice.
Ruling: A blocked weapon counts as a hit, and fires the weapon's powers but not the maneuver's. A feint is
    neither a hit nor a miss.
Ruling: A condition's `changes` are dice, but for `speed`, which is feet. `attack` is added to each attack
    roll, after the pool is split. `defense` is taken from each attack roll against the fighter, whether or
    not it defends. `protection` is added to soak.
Ruling: A defense is an action, so a fighter who loses its turn cannot parry, dodge or block.

# creatures
Ruling: A fighter with fewer than 7 health levels goes through the first ones, and its last is Incapacitated.
    With 4 they are Bruised, Hurt, Injured and Incapacitated. With more than 7, the extra ones are Bruised.
Ruling: A natural weapon attacks with Dexterity + Brawl, whatever else is in hand. It is never disarmed or
    locked, and cannot parry, thrust or feint. No weapon has a type of harm unless it is given one.
Ruling: A `routine` does not split the pool. The attack that is declared takes the place of one of the
    routine's, and uses the round's dice. Each of the others is a Strike or a shot with a whole pool of its
    own, less wounds, a segment after the last or else in segment 0.
Ruling: The routine goes with any single attack while one of its weapons is in use. A fighter whose weapon is
    dropped or locked keeps only the natural weapons in it.
Ruling: Shots are 1 easier for each `size` above medium, and 1 harder for each below. Nobody can hold or throw
    a foe who is two sizes larger.
Ruling: `speed` takes the place of half a run and of a jog. A run is twice as far.
Ruling: One who starts `surprised` neither acts nor defends in its first round. One whose morale breaks flees
    if it can do more than crawl, and otherwise yields.

# map
Ruling: The game has no grid, so all of this is ours. Melee reaches the next square. A large fighter covers 2
    by 2 squares, and a bigger one 3 by 3. A fighter turns to its target as it declares.
Ruling: An attack is at -1 difficulty from the target's side, -2 from its rear, and -1 from high ground.
Ruling: Cover puts a shot at +1 difficulty, or +2 if it hides three quarters. Anyone in the line of fire, or
    in a hold with the target, adds +1. The GM's `cover` takes the place of the map's.
Ruling: To attack, or defend against, a foe who is in or beyond a dark square is at +2 difficulty. That does
    not add to the GM's `darkness`.
Ruling: A fighter is `hampered` if it declares on rough ground or a low obstacle. So is one with a two-handed
    melee weapon, when more than half the squares around it are closed. The GM's `hampered` or `quickened`
    outranks both.
Ruling: A blow that was declared on a foe within reach follows that foe, but turns on no other who is out of
    reach. One who sets out for a foe and finds no place beside it goes as near as it can.
Ruling: A holder shares its victim's square. Nobody is held who has moved out of reach in the same segment.
Ruling: Two blademasters who are toe to toe, with nobody else in sight within 15 feet, duel with forms while
    the rest declare and act. Their segments come after those of the rest. If anyone declares an attack on
    either, the two declare last instead, and act with everyone else.
Ruling: Arrows and thrown weapons are not counted, so none lies on the map after a shot. Nor has the map any
    objects to aim at: a called shot at a small mark is made at a fighter, and the GM says what it does.

# sword-forms
Game: A Sword Form parries a basic attack at {parry.form_against_basic:+} difficulty, and a basic parry meets
    a Sword Form at {parry.basic_against_form:+}. When two fighters duel with forms, neither declares.
Ruling (sword_forms): A blademaster's Strikes and parries with a sword are forms, and no other attack is.
Ruling: Form against form has no modifier, and neither has a dodge. An unarmed attack is never a form.
Ruling: Without a map the duel needs exactly two fighters standing, both blademasters with swords in hand.
    Each chooses as its segment comes, and `multiple-strikes` keeps later attacks open.

# brawling
Game: A student of Kaensada may punch, kick, slam, grapple and block with that pool, which is easier.
Ruling: Such a fighter uses whichever pool averages more successes, unless `brawls_with` names one. Kaensada's
    own maneuvers need at least 1 in it.
"""

MANUAL = Manual(CREDIT, PLAY, EQUIPMENT, rules_in(RULES), SOURCES)
