"""What the core raises for a move that it refuses."""


class IllegalMove(ValueError):
    """The move cannot be played now. The game is unchanged."""


class MalformedMove(IllegalMove):
    """The text is not the notation of any move, so it is legal nowhere."""
