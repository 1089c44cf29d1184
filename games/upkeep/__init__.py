"""Keeping the site well: its backups, and what its owner should know is wrong."""
