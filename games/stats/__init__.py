"""Looking back: histories, profiles, ratings and the dashboard. Reads only. Internal."""
