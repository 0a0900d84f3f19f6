"""The GM's flags, and what each adds to attacks, DEF and initiative."""

from typing import Literal

from msgspec import Struct

from bladework.engine import Circumstance, listed


class Flag(Struct, frozen=True):
    """The figures of a circumstance or a condition."""

    on: Literal["actor", "target"]
    group: str
    """Of the flags in one group, only the last listed counts."""
    melee_hit: int
    missile_hit: int
    melee_defense: int
    missile_defense: int
    initiative: int

    def described(self, meaning: str) -> str:
        hit, defense = (self.melee_hit, self.missile_hit), (self.melee_defense, self.missile_defense)
        figures = [
            *_paired(*hit, "to hit", "to hit in melee", "to hit with missiles"),
            *_paired(*defense, "DEF", "DEF in melee", "DEF against missiles"),
            *([f"{self.initiative:+} initiative"] if self.initiative else []),
        ]
        return f"{meaning}{': ' if figures else ''}{listed(figures)}."


def _paired(melee: int, missile: int, both: str, in_melee: str, with_missiles: str) -> list[str]:
    parts = [(melee, both)] if melee == missile else [(melee, in_melee), (missile, with_missiles)]
    return [f"{value:+} {words}" for value, words in parts if value]


# fmt: off
FLAGS = {
    #                                                      to hit         DEF
    #                                                  melee missile  melee missile  initiative
    "side":                 Flag("actor",  "facing",     +1,  +1,       0,   0,       0),
    "rear":                 Flag("actor",  "facing",     +2,  +2,       0,   0,       0),
    "unusual":              Flag("actor",  "",           +1,  +1,       0,   0,       0),
    "surprise-in-combat":   Flag("actor",  "surprise",   +1,  +1,       0,   0,       0),
    "surprise":             Flag("actor",  "surprise",   +2,  +2,       0,   0,       0),
    "above":                Flag("actor",  "",            0,   0,       0,   0,       0),
    "below":                Flag("actor",  "",            0,   0,       0,   0,       0),
    "mounted":              Flag("actor",  "",           -1,  -2,       0,   0,       0),
    "off-hand":             Flag("actor",  "",           -2,  -2,       0,   0,       0),
    "braced":               Flag("actor",  "",            0,   0,       0,   0,       0),
    "sheathed":             Flag("actor",  "",            0,   0,       0,   0,       0),
    "bad-footing":          Flag("actor",  "",            0,   0,       0,   0,      -2),
    "hindered":             Flag("actor",  "hindrance",   0,   0,       0,   0,      -4),
    "quarter-cover":        Flag("target", "cover",       0,   0,       0,  +1,       0),
    "half-cover":           Flag("target", "cover",       0,   0,       0,  +2,       0),
    "three-quarters-cover": Flag("target", "cover",       0,   0,       0,  +3,       0),
    "nine-tenths-cover":    Flag("target", "cover",       0,   0,       0,  +4,       0),
    "bystander-beside":     Flag("target", "bystander",   0,   0,       0,  +1,       0),
    "bystander-in-front":   Flag("target", "bystander",   0,   0,       0,  +2,       0),
    "light-obscurement":    Flag("target", "obscured",    0,   0,      +1,  +1,       0),
    "moderate-obscurement": Flag("target", "obscured",    0,   0,      +2,  +2,       0),
    "heavy-obscurement":    Flag("target", "obscured",    0,   0,      +4,  +4,       0),
    "darkness":             Flag("target", "obscured",    0,   0,      +4,  +4,       0),
}
# fmt: on

MEANINGS = {
    "side": "Attacks from the target's side",
    "rear": "Attacks from behind the target",
    "unusual": "Does something unexpected, which works once on each foe",
    "surprise-in-combat": "Its next attack surprises a foe who is already fighting",
    "surprise": "Its next attack surprises a foe who is not yet fighting",
    "above": "A level higher: +1 to hit a lower foe, who has -1 to hit back",
    "below": "A level lower: -1 to hit a higher foe, who has +1 to hit back",
    "mounted": "On horseback, and so a level higher in melee; Horse Riding offsets the penalty",
    "off-hand": "Has only the off hand to fight with; Ambidexterity removes the penalty",
    "braced": "Has a rest for a crossbow, until it moves",
    "sheathed": "Has no weapon in hand",
    "bad-footing": "On loose or slippery ground",
    "hindered": "Slowed by its surroundings or its load",
    "quarter-cover": "A quarter hidden, until it moves",
    "half-cover": "Half hidden, until it moves",
    "three-quarters-cover": "Three quarters hidden, until it moves",
    "nine-tenths-cover": "Nine tenths hidden, until it moves",
    "bystander-beside": "Someone stands beside it",
    "bystander-in-front": "Someone stands between it and the shooter",
    "light-obscurement": "In dim light, or in fog at arm's length",
    "moderate-obscurement": "Hard to make out, as in fog at a bowshot",
    "heavy-obscurement": "All but unseen, as in thick smoke",
    "darkness": "Cannot be seen at all, which counts as heavy obscurement",
}

COVERS, SURPRISES, OBSCURED, FACINGS, BYSTANDERS = (
    tuple(name for name, flag in FLAGS.items() if flag.group == group)
    for group in ("cover", "surprise", "obscured", "facing", "bystander")
)

CIRCUMSTANCES = tuple(
    Circumstance(name, flag.described(MEANINGS[name]), flag.on, lasting=name in ("mounted", "off-hand"))
    for name, flag in FLAGS.items()
)
