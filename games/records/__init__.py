"""Match records, going out and coming in."""
