"""Watching a match again, and the reviews of its deals."""
