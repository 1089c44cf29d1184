from .players import PlayerAdmin

__all__ = ["PlayerAdmin"]
