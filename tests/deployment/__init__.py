"""Tests that need PostgreSQL, Redis, nginx or the network. Run them by name, as CI does."""
