"""A fight's file: how it is written, read back from any release, checked and exported."""
