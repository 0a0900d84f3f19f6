"""The GM's flags."""

from bladework.engine import Circumstance

CIRCUMSTANCES = (
    Circumstance("lurking", "Hidden as the fight opens, and so able to try an Ambush Attack."),
    Circumstance("dim", "Poor light: {ambush-attack.dim:+} Perception against an Ambush Attack.", "target"),
    Circumstance("dark", "No light: {ambush-attack.dark:+} Perception against an Ambush Attack.", "target"),
    Circumstance("advantage", "One more point of advantage over every foe, for Pressure or Overwhelm."),
    Circumstance("great-advantage", "Two more points of advantage over every foe."),
    Circumstance("no-advantage", "No points of advantage, whatever the situation."),
    Circumstance("incorporeal", "Without a body for now, and so out of all wrestling.", "target"),
)
