"""What the engine says when it refuses, in a form that a page can translate."""


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue without making the engine depend on Django."""
    return message


class GameError(ValueError):
    """``template`` is the message's key in the catalogue, and ``details`` fills its gaps."""

    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template % details if details else template)
        self.template = template
        self.details = details


class NotationError(GameError):
    """The text names no card or move at all."""


class IllegalMove(GameError):
    """The move is well written, but the rules forbid it here."""
