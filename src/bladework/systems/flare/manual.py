"""The game's page in the manual."""

from bladework.engine import Manual, rules_in

CREDIT = """\
Flare is a home campaign's game, descended from DragonQuest. The maneuvers are Flare's own. Its core rules are
known only in part: DragonQuest fills some of the gaps, and our rulings the rest."""

_PAGES = "A55A94/Flare.nsf/8f3b2420b537cbc386256d3d006674cb"
SOURCES = (
    f"http://apps01.prominic.net/{_PAGES}/90c71076132a8b3486257917004d2e44!OpenDocument",
    f"http://www.championsoftheempire.com/{_PAGES}/4d03becdd110453486257261005c52b6?OpenDocument",
    f"http://apps01.prominic.net/{_PAGES}/30f13cccd10d42d2862573e900030808!OpenDocument",
)

PLAY = """\
A round is ten seconds. Everyone declares first, the slowest before the quickest. `strike` takes all of a
fighter's attacks. Most other maneuvers take only some, and the fighter then declares the rest.

Each attack rolls its own initiative: a d10 for the first, then a d8, a d6 and d4s. The highest goes first,
and attacks on one number land together.

To hit, roll a d100 at or under the strike chance less the target's defense. The lowest 15% of that chance is
a critical hit, and the lowest 5% a grievous one. A normal hit does its damage less protection. A critical
ignores protection, unless `critical_damage` says otherwise. A grievous hit ignores it too, does double
damage, and may leave a lasting injury. A fighter is out at 0 hit points."""

EQUIPMENT = """\
Weapons, armor and each shield's defense are DragonQuest's, standing in for Flare's. Shield Bash figures,
`unarmed` (the Brawling skill) and `martial arts` are Flare's, and go by rank. The natural weapons and the
bow's range are ours. A sheet may give any weapon its own strike chance, damage and attacks."""

RULES = """
# sheets
Game: A weapon's strike chance is its base, 4 for each rank, and dexterity.
Game: Strength adds to melee damage: from -4 at 5, through 0 at 11 to 17, to +4 at 26.
Game: A weapon has one attack a round, and two from rank 6.
Ruling: It has three from rank 10 and four from 16. A second weapon adds none.
Game: Brawling strikes at 3 x dexterity and 5 a rank, and half its damage is non-lethal.
Ruling: With no rank in it, a fighter has one unarmed attack, for 1d3.
Game: Martial arts strike at 3 x dexterity and 6 a rank, and add defense, protection, initiative and TMR.
Ruling: A martial artist's protection does not add to armor. Past rank 10 its table stays level.
Ruling: Defense that is not written is dexterity, 2 for each Defense rank, the shield, and magic.
Ruling: A weapon for one or two hands takes two, for +1 damage, if the off hand has nothing else to hold.
    Weapons that fit in no hand are carried.
Ruling: A weapon's minimum strength and dexterity are shown to the GM, and change no figure.

# initiative
Game: Of two attacks by one fighter on one number, the second slips by one. At -6 it is lost.
Ruling: The fourth attack, and each after it, rolls a d4.
Game: First Strike wins a tie, and two First Strikes are simultaneous.
Ruling: Other ties are simultaneous: every blow lands before any takes effect. But one whom the GM fells or
    removes is out at once.
Ruling: The lowest initiative modifier declares first, then the lowest dexterity, then by lot.
Ruling: A half-round action costs the earliest half of the attacks, rounded down, and puts -5 on the rest. Two
    fill the round.
Ruling: Something else rolls initiative as an attack does, and comes last in a tie.

# injuries
Game (grievous_injuries): A grievous hit doubles all its damage, ignores protection, and rolls for a lasting
    injury.
Stand-in: A puncture injures on 1 to 20, a slash on 21 to 80 and a crush on 70 to 100. Rows past 8 are
    DragonQuest's.
Ruling: Extra loss, bleeding, a useless arm, being unable to rise, and being put out are applied. The rest of
    an injury is told, and left to the GM.
Ruling: A fighter is out at 0 hit points. Wounds bring no penalty.
Ruling (death_margin): It is dead once lethal damage alone reaches its full hit points plus
    {rules.death_margin}. Short of that it is unconscious, and healing can raise it.
Ruling: Death, a useless arm and crippling outlast the fight. Bleeding does not, since there is time to bind
    it afterward, and every weapon goes back to its owner.

# saves
Ruling (luck_save_multiplier): A luck save is {rules.luck_save_multiplier} x luck, unless the sheet gives one.
Game: Each overall level adds 2 to a save.
Ruling: Saves and resistance rolls fail on 96 to 100. Flat chances do not.

# map
Ruling: A large fighter covers 2 by 2 squares, and a giant 3 by 3. A fighter turns to its target as it
    declares, and again as it strikes. A flier is as bound by the ground as anyone.
Ruling: An attack has +10 from the side and +20 from the rear, +10 from high ground and -10 up at it.
Ruling: Each dark square on the line of sight, the target's included, is -10, down to -30.
Ruling: A missile has -10 for each quarter of cover, and -20 if anyone is in the line of fire.
Ruling: An attack into a pile from outside has -20, for the care that it takes to hit nobody else.
Ruling: A walk is made just before its blow, and those who tie go in an order drawn by lot. One whom a foe
    comes up to first does not set out.
Ruling: A charge, a flight, `close` and `move` draw a free attack from each foe that they go by who is not in
    a melee. The half move before an attack draws none.
Ruling: One who waits for a foe, and has none in reach on its initiative, strikes at the end of the round.
Ruling: A push stops at a wall, a drop or a body. `cramped` and `cornered` hold whatever the map shows.

# powers
Ruling: Powers are ours, and not Flare's magic. One takes the round's attacks and rolls one initiative. The
    pinned cannot use one, nor can those who hold them.
Ruling: Its targets are picked when the turn comes. Out of melee, its user may first move half TMR to reach a
    single one. In a tie it is aimed before the blows fall, and takes effect after them.
Ruling (save_multiplier): A save against it is a luck save, or {rules.save_multiplier} x dexterity or
    strength. Its harm is lethal, and never critical or grievous.
Ruling: Healing gives back hit points only. One whom it raises declares again in the next round. Bleeding, a
    knockout and other injuries stay until a power `cures` them.
Ruling: A free attack is made with the first ready weapon that suits, at a foe within its reach. It costs no
    attacks, initiative or defense, and cannot be a charge or a feint. An Overwhelm fires no power.
Ruling: A condition's `protection` is ignored wherever armor is, and its `speed` adds to TMR. Neither goes
    below 0.
Ruling: One who loses its turn also loses the attacks that it has declared. It cannot move, dodge, keep a hold
    or make a free attack.

# creatures
Ruling: A natural weapon needs no hand and is never dropped. A hold on the arm stops a creature's first one,
    and a pin stops them all. A creature that has no other kind neither punches nor takes up a weapon.
Ruling: A weapon's harm has the type `puncture`, `slash` or `crush`, besides any of its own. A creature that
    is immune to it suffers no lasting injury.
Ruling: A `routine` takes the place of attacks from rank. `strike` makes all of those that are ready and can
    reach. A maneuver takes the place of one with its weapon, and haste adds to the first.
Ruling: `speed` is another name for `tmr`. Size counts in a Grab, a Knockdown, a Pushback, a Shield Bash and
    the second rank.
Ruling: One who starts `surprised` loses its first round. One whose morale breaks gets away at once, with no
    free attack on it. If it is down, held, cornered or cannot move, it yields.
"""

MANUAL = Manual(CREDIT, PLAY, EQUIPMENT, rules_in(RULES), SOURCES)
