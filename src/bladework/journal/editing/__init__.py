"""The GM's edits in mid-fight. Each is logged, and can be undone."""
