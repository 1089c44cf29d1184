"""A match in play: its state as frozen values, deciding an act, and storing the result."""
