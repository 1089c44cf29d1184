"""The daily deal: one deck and one rival for everybody, so that luck is the same for all."""
