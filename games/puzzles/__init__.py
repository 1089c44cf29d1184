"""Positions with a clear answer that is not the obvious move. No Django here."""
