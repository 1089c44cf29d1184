"""The home page, making a match, and its waiting room."""
