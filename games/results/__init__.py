"""Ratings, tallies, histories and profiles."""
