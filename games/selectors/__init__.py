"""Reads for pages and commands, with who may see what. Internal."""
