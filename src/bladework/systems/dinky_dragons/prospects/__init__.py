"""What maneuvers are worth, for the tactics to choose by."""
