"""The battle map: its terrain, its sight lines, and where fighters go on it."""
