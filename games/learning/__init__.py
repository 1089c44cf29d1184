"""The rules page and the lesson."""
