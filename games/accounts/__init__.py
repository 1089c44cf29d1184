"""What becomes of a player's matches when the account changes or goes."""
