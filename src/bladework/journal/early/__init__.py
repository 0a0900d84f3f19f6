"""Answers that people give before the game asks for them, and the looking ahead that makes that possible."""
