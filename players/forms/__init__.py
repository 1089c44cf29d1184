"""The forms of accounts, grouped as their views are."""
