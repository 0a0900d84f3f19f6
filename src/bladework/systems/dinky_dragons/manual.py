"""The game's page in the manual."""

from bladework.engine import Manual, rules_in
from bladework.systems.dinky_dragons.maneuvers import blows, unarmed

CREDIT = """\
Dinky Dragons is a 3d6 game published at dinkydungeons.com. Its maneuvers, conditions, initiative and saving
throws are followed here. Its chart for hitting, the effect of a critical, health and the unarmed Attack
Values were not available, so those are ours."""

PLAY = """\
A round is ten seconds, and each fighter has one action in it.

1. **Declare.** From the slowest up, each fighter with a Blow left says what it will do. In the first round
   everyone does. Answer `decide-later` to keep the choice open.
2. **Take turns**, from the highest initiative down. A declared plan is carried out with no question but its
   target. Everyone else chooses now, as does a fighter whose plan has become impossible. A fighter who is hit
   before acting may parry instead.
3. **End the round.** Poison does its damage, paralysis moves a step, and the round's modifiers lapse.

An attack hits when 3d6 come to {rules.hit_base} + Attack Rank - Defense Rank or less, and does the weapon's
fixed damage. Without a map there are no distances, and anyone can attack anyone. On a map an attack walks to
its target, and `advance` runs toward a foe who is too far off for that.

For a stun or knockout attempt, choose it first and then the attack or Blow that carries it. On the command
line, join the two: `devastating-blow+knockout`."""

EQUIPMENT = """\
Armor, shields, and the Attack Value and damage of the knife, short sword, axe, long sword and broadsword are
the game's. Other weapons, the natural ones too, sizes, ranges, and each venom's duration and potency are
ours."""

RULES = """
# checks
Game: A skill check is 3d6 at or under an attribute plus a skill; a save, the attribute alone.
Game: Body resists stun, knockout, poison and paralysis. Dwarves add 1 against poison.

# health
Ruling (health_per_body): Health is {rules.health_per_body} for each point of Body, and a fighter at 0 is out.
Game: Orcs have 2 more health.
Ruling: A side loses when none of its fighters is conscious. Falling to 0 ends every condition, poison too.

# initiative
Game: Initiative is Body + Mind, with any Blow's modifier. Higher Body wins a tie.
Ruling: The game breaks any further tie with a d6 each round; the program draws a lot.
Game: Surprise costs 5 initiative in the first round. A Perception check may avoid it.
Ruling: That check is Mind + Perception, and is made by a fighter marked as ambushed.
Ruling: Declarations are open, from the slowest up. After the first round, only those with a Blow left
    declare; the others choose on their turns.

# equipment
Game: Heavy weapons, armor and shields need a least Body.
Ruling: The first weapon listed is in the main hand. With no shield, a one-handed melee weapon listed second
    is in the off hand. A two-handed weapon puts the off hand's item out of use.
Ruling: When a weapon is thrown, the next one listed comes to hand. Only on a map can it be picked up again.
    Arrows never run out.

# conditions
Ruling: A stun, a knockout and an entanglement count the victim's own turns; a parry is its turn. A repeat
    keeps the longer time.

# stunned
Game: The stunned have -3 on attacks, -2 on skill checks and -1 on Mind saves.
Game: A save against poison wholly avoids the stun of a toxin.
Ruling: The stunned still take their turns. A toxin stuns for d6 turns.

# poison
Game: Until it runs out or is cured, poison costs 1 health as each round closes.
Game: After a save, weak poison does nothing, strong does 1 damage, and deadly does 2.
Ruling: Those are totals, dealt at 1 a round. Unsaved, the three usually last 3, 6 and 10 rounds.
Ruling: A venom calls for one save at each hit that does damage. Poison begins that round and can fell. A new
    dose keeps the longer time and the greater strength.

# paralysis
Game: Unless saved against, it adds -1 a round to attacks and skill rolls, then fades as fast.
Ruling: The penalty starts at 1, and steps at the end of each later round up to the venom's potency (usually
    3) and back. It adds to a stun's. A new dose climbs again from where it stands.

# mounted
Game: A rider has -1 with one-handed melee weapons, -2 thrown, -3 ranged and -4 two-handed.
Game: A lance hit unhorses a rider, unless the rider has a shield and makes a Body check.
Ruling (lance_unhorses): Only a mounted lancer unhorses.
Ruling: A lance takes one hand in the saddle. The hit does its damage too, and the fall none.
Ruling: A rider's penalty adds to those for two weapons.
Ruling: Punches and kicks count as one-handed, and a rider cannot tackle. A mount does not fight.

# powers
Ruling: Powers are ours. One that is an action takes the turn, and its targets are picked when the turn comes.
    A fighter who parries first loses that action, but not the power's use. The pinned can aim none at a foe.
Ruling: Without a map, everyone is in range, an area catches every foe up to its `most`, and a push does
    nothing.
Ruling: A save is the game's own, under `body` or `mind`. A dwarf's bonus is only for the venom on a weapon.
Ruling: Armor lessens no damage, so `armor = true` meets only a condition's `protection`. That also comes off
    each hit, after a critical, and adds to the damage if it is below 0.
Ruling: What an attack sets off waits until the attacker's last attack of the turn. A parried attack is a
    miss.
Ruling: A free attack can be any attack but a tackle, and goes at one foe. A free Blow needs no class, is not
    spent, and changes neither initiative nor defense. Nobody in a pin makes a free attack.
Ruling: Parrying a free attack costs the round's action, as any parry does, so it cannot be done before the
    turns begin. A parry that was taken up against a foe meets that foe's free attacks too.
Ruling: One who loses its turn to a condition has no action to parry with, makes no free attack, and lets go
    of a pin at its next contest.
Ruling: Nobody dies. Healing to above 0 brings a fallen fighter back, to act from the next round. It does not
    wake one who was knocked out.

# creatures
Ruling: A natural weapon needs no hands, is never thrown away or entangled, and is never the second of two
    weapons. An attack or a Blow can be made with it at any time. Those in our table cannot parry or stun.
Ruling: An attack or a Blow with one of a `routine`'s weapons takes that weapon's place. The others follow in
    the same turn, each at any foe and without the Blow's modifiers. A routine replaces two weapons, and a
    parry is rolled against each of its hits.
Ruling: Sizes run tiny, very small, small, medium, large, very large and huge. Nobody can tackle a foe two
    sizes larger. Each size above medium adds 2 to the size of its weapons, which decides parries.
Ruling: One whose morale breaks flees, unless it cannot run or a foe who can has more `speed`. Then it yields.
    Nobody can run who is helpless, in a pin or caught by the leg. A rider's `speed` is its mount's.
Ruling: `surprised = true` is the game's own surprise, in the first round that the fighter is present.
Ruling: A blunt weapon's harm has the type `blunt`, and poison's has `poison`. Half of poison's 1 a round is
    none, and no venom affects one who is immune to poison. A stun or knockout counts the damage that would
    be left after resistance.

# crowding
Ruling: Without a map, at most eight of a fighter's size attack it in melee in one round, and fewer who are
    larger. They take the places as their turns come, and one who finds none loses its attack.

# map
Ruling: The game has no distances, so all of these are ours. A fighter may move its `speed`, usually 30 ft,
    before the first attack of its turn, an antidote or a power. Later attacks, and free ones, need a foe in
    reach from where it stands.
Ruling: Every melee attack reaches 5 ft. A net flies 20 ft, a bola 30, a javelin 60 and an arrow 150. A weapon
    with no `range` has 30 ft if it is thrown, and 150 if it is shot.
Ruling: An attack or a Blow can be declared only while a foe could be reached with it. If none can be when the
    turn comes, the fighter chooses again, and the Blow is spent.
Ruling: An attack has +1 from the side, +2 from the rear, +1 from higher ground, -1 from lower, and -2 into or
    through darkness. A fighter faces whom it last attacked or moved toward.
Ruling: Against a missile, a quarter of cover adds 1 to Defense Rank, and half or more adds the usual 2. The
    GM's `cover` takes the place of that, and is lost by moving. A missile has -2 if anyone is in the line of
    fire, or in a pin with the target.
Ruling: A dodge has -2 if fewer than half of the squares around the dodger are free.
Ruling: A large fighter covers 2 by 2 squares, and a bigger one 3 by 3. A rider covers at least 2 by 2, and
    has a speed of at least 60 ft.
Ruling: The unhorsed land in the mount's square that is farthest from the attacker, and then have a speed of
    at most 30 ft. The mount bolts and takes no further part.
Ruling: A pinner shares its victim's square, and steps clear when the pin ends. Neither can move, and a push
    on either breaks the pin. Nor can one move whose leg is entangled.

# after the fight
Ruling: Wounds go on to the next fight, and so does poison, with the rounds that it has left. A vial of
    antidote that was used is gone.
Ruling: Paralysis, a stun and a knockout wear off, and pins and entanglements are undone. Thrown weapons are
    picked up, the unhorsed remount, and every Blow can be used again. Ambush, surprise and cover belong to
    the scene.
"""

SOURCES = tuple(f"http://dinkydungeons.com/{page}.asp" for page in ("maneuvers", "combat", "gear"))

MANUAL = Manual(CREDIT, PLAY, EQUIPMENT, rules_in(RULES + blows.RULES + unarmed.RULES), SOURCES)
