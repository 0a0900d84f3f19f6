"""Reviewing a fight that has been played."""
