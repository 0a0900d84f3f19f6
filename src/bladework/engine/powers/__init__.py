"""Spells, potions, a monster's traits and a maneuver's riders. They are data, and the engine runs them."""
