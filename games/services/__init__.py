"""Every write, one transaction each. Internal."""
