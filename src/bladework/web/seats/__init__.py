"""Players who act from their own phones."""
