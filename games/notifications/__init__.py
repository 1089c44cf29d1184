"""Telling players what waits for them, by Web Push and by mail."""
